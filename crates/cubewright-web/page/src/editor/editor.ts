import { ask, explain } from "../api/client";
import { blankCube, readPainted, sizeOf, writePainted, type Stickers } from "../cube/stickers";
import { byId } from "../dom";
import { amend, change, settings, watch } from "../settings";
import { Net } from "./net";
import { colourPicker, sizePicker } from "./pickers";
import { readLocally, readOnServer, type Reading } from "./reading";
import { showVerdict } from "./verdict";

/** How long typing or painting must rest before the cube is checked. */
const CHECK_DELAY_MS = 200;

/** Keeps the net, the text and the verdict in step. The text is the cube: painting rewrites it. */
export class Editor {
  readonly #text = byId("cube", HTMLTextAreaElement);
  readonly #sizes = sizePicker();
  readonly #colours = colourPicker();
  readonly #net = new Net(
    () => this.#colours.value,
    (stickers) => change({ cube: writePainted(stickers) }, "paint"),
  );
  #checking = new AbortController();
  #checkTimer: number | undefined;
  /** When a state and the size disagree, the one that the user gave last wins. */
  #cubeWhenResized: string | undefined;

  constructor() {
    this.#text.addEventListener("input", () => change({ cube: this.#text.value }, "type"));
    this.#sizes.onChange(() => {
      const { cube } = settings();
      this.#cubeWhenResized = cube;
      change({ size: Number(this.#sizes.value), cube: readPainted(cube) ? "" : cube });
    });
    const onClick = (id: string, react: () => void) => byId(id, HTMLButtonElement).addEventListener("click", react);
    onClick("reset", () => change({ cube: "" }));
    onClick("blank", () => change({ cube: writePainted(blankCube(settings().size)) }));
    onClick("scramble", () => void this.#scramble());
    watch(["cube", "size"], () => this.#refresh());
  }

  /** Checks the cube at once. The result is missing if the cube was changed meanwhile. */
  async check(): Promise<Reading | undefined> {
    const signal = this.#dropCheck();
    const { cube, size } = settings();
    const reading = readLocally(cube, size) ?? (await readOnServer(cube, size, signal));
    if (signal.aborted) return undefined;
    if (reading.stickers && sizeOf(reading.stickers) !== size) {
      const stateWins = cube !== this.#cubeWhenResized;
      this.#cubeWhenResized = undefined;
      amend(stateWins ? { size: sizeOf(reading.stickers) } : { cube: "" });
      return this.check();
    }
    this.#show(reading);
    return reading;
  }

  focusFault(): void {
    if (!this.#net.focusFault()) this.#text.focus();
  }

  #refresh(): void {
    const { cube, size } = settings();
    if (cube !== this.#cubeWhenResized) this.#cubeWhenResized = undefined;
    if (this.#text.value !== cube) this.#text.value = cube;
    this.#sizes.value = String(size);
    this.#drawUnchecked(readPainted(cube), size);
    this.#dropCheck();
    if (readLocally(cube, size)) void this.check();
    else this.#checkTimer = window.setTimeout(() => void this.check(), CHECK_DELAY_MS);
  }

  #drawUnchecked(painted: Stickers | undefined, size: number): void {
    if (painted) this.#net.show(painted);
    else if (this.#net.size !== size) this.#net.show(blankCube(size));
  }

  #show(reading: Reading): void {
    const { cube } = settings();
    const stickers = readPainted(cube) ?? reading.stickers;
    if (stickers) this.#net.show(stickers, reading.suspects);
    else this.#net.fade();
    this.#text.setAttribute("aria-invalid", String(reading.state === "faulty"));
    showVerdict(reading, cube);
  }

  /** Abandons any request about the cube as it was, and returns the signal for the next. */
  #dropCheck(): AbortSignal {
    clearTimeout(this.#checkTimer);
    this.#checking.abort();
    this.#checking = new AbortController();
    return this.#checking.signal;
  }

  async #scramble(): Promise<void> {
    const signal = this.#dropCheck();
    showVerdict({ state: "unfinished", message: "Scrambling…" }, "");
    try {
      const { scrambles } = await ask("scramble", { size: settings().size }, { signal });
      change({ cube: scrambles[0] ?? "" });
      await this.check();
    } catch (error) {
      if (!signal.aborted) showVerdict({ state: "faulty", message: explain(error) }, "");
    }
  }
}
