import type { Stage } from "../api/types";
import { splitMoves } from "../cube/moves";
import { byId, html } from "../dom";
import { sentence } from "../words";

/** The stages with their moves, each a button that plays it. */
export class StageList {
  readonly #list = byId("stages", HTMLOListElement);
  readonly #onChoose: (start: number, end: number) => void;
  #moves: HTMLElement[] = [];
  #marked: HTMLElement | undefined;

  constructor(onChoose: (start: number, end: number) => void) {
    this.#onChoose = onChoose;
  }

  show(stages: readonly Stage[]): void {
    this.#moves = [];
    this.#list.replaceChildren(...stages.map((stage) => html("li", {}, this.#button(stage))));
    this.#list.scrollTop = 0;
  }

  /** Marks the move that is being made, or was made last, and its stage. */
  mark(position: number): void {
    const move = this.#moves[Math.ceil(position) - 1];
    if (move === this.#marked) return;
    this.#marked?.classList.remove("current");
    this.#marked?.closest("button")?.removeAttribute("aria-current");
    this.#marked = move;
    if (!move) return;
    move.classList.add("current");
    move.closest("button")?.setAttribute("aria-current", "step");
    this.#reveal(move);
  }

  #button(stage: Stage): HTMLButtonElement {
    const moves = splitMoves(stage.moves).map((move) => html("span", {}, move));
    const start = this.#moves.length;
    this.#moves.push(...moves);
    const title = html("span", {}, html("strong", {}, sentence(stage.name)), " ", html("small", {}, stage.case ?? ""));
    const spaced = moves.length > 0 ? moves.flatMap((move) => [move, " "]) : ["no moves"];
    const line = html("span", { class: "moves" }, ...spaced);
    const button = html("button", { type: "button", class: "stage" }, title, line);
    button.disabled = moves.length === 0;
    button.addEventListener("click", () => this.#onChoose(start, start + moves.length));
    return button;
  }

  /** Scrolls the list alone: `scrollIntoView` would also pull the page away from the cube. */
  #reveal(move: HTMLElement): void {
    const list = this.#list.getBoundingClientRect();
    const { top, bottom } = move.getBoundingClientRect();
    if (top < list.top || bottom > list.bottom) this.#list.scrollTop += top - list.top - list.height / 2;
  }
}
