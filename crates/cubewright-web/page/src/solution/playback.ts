const MOVES_PER_SECOND = 2;
/** A longer gap between frames means a hidden tab or a stall, which should not skip moves. */
const LONGEST_FRAME_MS = 250;

/** A position in a list of moves, which travels in time. The player's own cannot stop at the end of a stage. */
export class Playback {
  speed = 1;
  readonly #onMove: () => void;
  #length = 0;
  #position = 0;
  #target = 0;
  #frame = 0;

  constructor(onMove: () => void) {
    this.#onMove = onMove;
  }

  get length(): number {
    return this.#length;
  }

  /** The number of moves made, with a fraction during a turn. */
  get position(): number {
    return this.#position;
  }

  get playing(): boolean {
    return this.#position !== this.#target;
  }

  reset(length: number): void {
    this.#length = length;
    this.jumpTo(0);
  }

  jumpTo(position: number): void {
    this.#position = position;
    this.playTo(position);
  }

  playTo(target: number): void {
    cancelAnimationFrame(this.#frame);
    this.#target = Math.max(0, Math.min(this.#length, target));
    this.#advance(0, performance.now());
  }

  /** Finishes the turn in hand, so that the cube never rests out of shape. */
  pause(): void {
    this.playTo(this.#nextRest());
  }

  /** A step during another completes that one at once, so that quick presses all count. */
  step(direction: 1 | -1): void {
    this.#position = this.#nextRest();
    this.playTo(this.#position + direction);
  }

  #nextRest(): number {
    return this.#target > this.#position ? Math.ceil(this.#position) : Math.floor(this.#position);
  }

  #advance(elapsedMs: number, now: number): void {
    const stride = (Math.min(elapsedMs, LONGEST_FRAME_MS) / 1000) * MOVES_PER_SECOND * this.speed;
    const left = this.#target - this.#position;
    this.#position = Math.abs(left) <= stride ? this.#target : this.#position + Math.sign(left) * stride;
    if (this.playing) this.#frame = requestAnimationFrame((time) => this.#advance(Math.max(0, time - now), time));
    this.#onMove();
  }
}
