import { BLANK, COLOURS, FACES, colourName, sizeOf, type Stickers } from "../cube/stickers";
import { byId, html, setText } from "../dom";
import { neighbour } from "./neighbour";

/** As the net is read, which is also the order in which typing fills it. */
const FACE_NAMES = { U: "Up", L: "Left", F: "Front", R: "Right", B: "Back", D: "Down" };

/** The unfolded cube: a button for each sticker, of which one is in the tab order. */
export class Net {
  readonly #root = byId("net", HTMLElement);
  readonly #brush: () => string;
  readonly #onPaint: (stickers: Stickers) => void;
  #stickers: Stickers = [];
  /** In reading order. Each one's value is its place in `Stickers`. */
  #buttons: HTMLButtonElement[] = [];
  #dragging = false;

  constructor(brush: () => string, onPaint: (stickers: Stickers) => void) {
    this.#brush = brush;
    this.#onPaint = onPaint;
    addEventListener("pointerup", () => (this.#dragging = false));
  }

  get size(): number {
    return sizeOf(this.#stickers);
  }

  show(stickers: Stickers, suspects: readonly number[] = []): void {
    if (sizeOf(stickers) !== this.size) this.#build(sizeOf(stickers));
    this.#stickers = stickers;
    this.#root.classList.remove("stale");
    for (const button of this.#buttons) {
      const place = Number(button.value);
      const colour = stickers[place] ?? BLANK;
      const suspect = suspects.includes(place);
      button.dataset.colour = colour;
      button.classList.toggle("suspect", suspect);
      button.setAttribute("aria-label", `${button.title}, ${colourName(colour)}${suspect ? ", suspect" : ""}`);
      setText(button, colour === BLANK ? "" : colour.toUpperCase());
    }
  }

  /** Shows that the stickers are no longer those of the text. */
  fade(): void {
    this.show(this.#stickers);
    this.#root.classList.add("stale");
  }

  /** Moves to the first sticker that is suspect or blank, and says whether there is one. */
  focusFault(): boolean {
    const fault = this.#buttons.find((button) => button.matches(".suspect") || button.dataset.colour === BLANK);
    fault?.focus();
    return fault !== undefined;
  }

  #build(size: number): void {
    const area = size * size;
    this.#buttons = [];
    const faces = Object.entries(FACE_NAMES).map(([face, name]) => {
      const first = FACES.indexOf(face) * area;
      const buttons = Array.from({ length: area }, (_, i) => this.#sticker(first + i, `${face}${i + 1}`));
      this.#buttons.push(...buttons);
      const caption = html("span", { class: "caption", "aria-hidden": "true" }, name);
      return html("div", { class: "face", "data-face": face, role: "group", "aria-label": name }, caption, ...buttons);
    });
    this.#root.dataset.size = String(size);
    this.#root.style.setProperty("--size", String(size));
    this.#root.replaceChildren(...faces);
    this.#makeTabStop(this.#buttons[0]);
  }

  #sticker(place: number, name: string): HTMLButtonElement {
    const button = html("button", { type: "button", class: "sticker", value: place, title: name });
    button.addEventListener("focus", () => this.#makeTabStop(button));
    button.addEventListener("click", () => this.#paint(button, this.#brush()));
    button.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(button, event.key)) event.preventDefault();
    });
    // Only a mouse paints by dragging: a finger must be free to scroll.
    button.addEventListener("pointerdown", (event) => {
      this.#dragging = event.pointerType === "mouse" && event.button === 0;
      if (this.#dragging) this.#paint(button, this.#brush());
    });
    button.addEventListener("pointerenter", (event) => {
      if (this.#dragging && event.buttons === 1) this.#paint(button, this.#brush());
    });
    return button;
  }

  /** Acts on a key, and says whether it has a meaning here. */
  #press(button: HTMLButtonElement, key: string): boolean {
    const onBy = (steps: number) => this.#buttons[this.#buttons.indexOf(button) + steps] ?? button;
    if (COLOURS.includes(key.toLowerCase())) {
      this.#paint(button, key.toLowerCase());
      onBy(1).focus();
      return true;
    }
    if (key === "Backspace" || key === "Delete") {
      const erased = key === "Backspace" ? onBy(-1) : button;
      this.#paint(erased, BLANK);
      erased.focus();
      return true;
    }
    const jumps: Record<string, HTMLButtonElement | undefined> = {
      Home: this.#buttons[0],
      End: this.#buttons.at(-1),
      PageUp: onBy(-(this.size ** 2)),
      PageDown: onBy(this.size ** 2),
    };
    const target = jumps[key] ?? neighbour(button, this.#buttons, key);
    target?.focus();
    return target !== undefined;
  }

  #paint(button: HTMLButtonElement, colour: string): void {
    if (button.dataset.colour !== colour) this.#onPaint(this.#stickers.with(Number(button.value), colour));
  }

  #makeTabStop(chosen: HTMLButtonElement | undefined): void {
    for (const button of this.#buttons) button.tabIndex = button === chosen ? 0 : -1;
  }
}
