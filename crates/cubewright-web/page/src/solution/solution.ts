import { explain } from "../api/client";
import type { Answer } from "../api/types";
import { finalHold } from "../cube/hold";
import { splitMoves } from "../cube/moves";
import { sizeOf, type Stickers } from "../cube/stickers";
import { byId } from "../dom";
import { startControls } from "./controls";
import { Playback } from "./playback";
import { StageList } from "./stages";

const OTHER_SCHEME =
  "Your cube's colours are not arranged in the usual way, so this one has others. The moves are the same.";

/** A solution: the 3D cube, its controls and the stages. */
export class SolutionView {
  readonly #content = byId("solution", HTMLElement);
  readonly #placeholder = byId("no-solution", HTMLElement);
  readonly #player = byId("player", HTMLElement);
  readonly #note = byId("player-note", HTMLElement);
  readonly #playback = new Playback(() => this.#update());
  readonly #updateControls = startControls(this.#playback);
  readonly #stages = new StageList((start, end) => {
    this.#playback.jumpTo(start);
    this.#playback.playTo(end);
  });
  #shown: Answer | undefined;
  #drawCube: ((position: number) => void) | undefined;

  /** Fetches the player while the server is at work. A failure is reported by `show`. */
  preload(): void {
    import("./player").catch(() => undefined);
  }

  hide(): void {
    this.#setShown(undefined);
    this.#playback.reset(0);
  }

  async show(answer: Answer, stickers: Stickers): Promise<void> {
    // The stages are played whole, although the solution merges the moves at their joins.
    const stages = answer.stages.length > 0 ? answer.stages : [{ name: "solution", moves: answer.solution }];
    const moves = stages.flatMap((stage) => splitMoves(stage.moves));
    this.#setShown(answer);
    this.#stages.show(stages);
    this.#playback.reset(moves.length);
    byId("all-moves", HTMLElement).textContent = answer.solution;

    try {
      const hold = finalHold(stickers, moves);
      this.#note.textContent = hold ? "" : OTHER_SCHEME;
      const { loadPlayer } = await import("./player");
      if (this.#shown !== answer) return;
      const drawCube = await loadPlayer(this.#player, sizeOf(stickers), moves, hold ?? []);
      if (this.#shown !== answer) return;
      this.#drawCube = drawCube;
      this.#update();
    } catch (error) {
      // The list of moves is still of use.
      this.#player.hidden = true;
      this.#note.textContent = `The 3D cube cannot be shown. ${explain(error)}`;
    }
  }

  #setShown(answer: Answer | undefined): void {
    this.#shown = answer;
    this.#drawCube = undefined;
    this.#content.hidden = !answer;
    this.#placeholder.hidden = !!answer;
    this.#player.hidden = false;
  }

  #update(): void {
    this.#drawCube?.(this.#playback.position);
    this.#stages.mark(this.#playback.position);
    this.#updateControls();
  }
}
