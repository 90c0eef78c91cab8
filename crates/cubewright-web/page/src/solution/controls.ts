import { byId, setText } from "../dom";
import type { Playback } from "./playback";

/** Wires the buttons under the player. Returns a function that brings them up to date. */
export function startControls(playback: Playback): () => void {
  const play = byId("play", HTMLButtonElement);
  const scrubber = byId("scrubber", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const position = byId("position", HTMLElement);
  const onClick = (id: string, react: () => void) => byId(id, HTMLButtonElement).addEventListener("click", react);

  onClick("to-start", () => playback.jumpTo(0));
  onClick("step-back", () => playback.step(-1));
  onClick("step-on", () => playback.step(1));
  onClick("to-end", () => playback.jumpTo(playback.length));
  onClick("play", () => {
    if (playback.playing) {
      playback.pause();
      return;
    }
    if (playback.position === playback.length) playback.jumpTo(0);
    playback.playTo(playback.length);
  });
  scrubber.addEventListener("input", () => playback.jumpTo(scrubber.valueAsNumber));
  speed.addEventListener("change", () => (playback.speed = Number(speed.value)));

  return () => {
    const made = Math.floor(playback.position);
    scrubber.max = String(playback.length);
    scrubber.valueAsNumber = made;
    setText(play, playback.playing ? "Pause" : "Play");
    // A screen reader should say where the cube comes to rest, and not each move on the way.
    position.setAttribute("aria-busy", String(playback.playing));
    setText(position, `${made} / ${playback.length}`);
  };
}
