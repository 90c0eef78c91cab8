import { byId, html } from "../dom";
import type { Reading } from "./reading";

const TONES = { solvable: "good", unfinished: "plain", faulty: "bad" };
const CONTEXT_LENGTH = 24;

/** Says whether the cube can be solved, and if not, why. */
export function showVerdict({ state, message, span, notes = [] }: Reading, text: string): void {
  const verdict = byId("verdict", HTMLElement);
  const lines = [message, ...notes].map((line) => html("p", {}, line));
  if (span) lines.push(excerpt(text, span));
  verdict.dataset.tone = TONES[state];
  verdict.replaceChildren(...lines);
}

/** The token at fault, marked among its neighbours. The server counts in bytes of UTF-8. */
function excerpt(text: string, [start, end]: [number, number]): HTMLParagraphElement {
  const bytes = new TextEncoder().encode(text);
  const between = (from: number, to?: number) => new TextDecoder().decode(bytes.subarray(from, to));
  const before = between(0, start).slice(-CONTEXT_LENGTH);
  const after = between(end).slice(0, CONTEXT_LENGTH);
  return html("p", { class: "moves" }, before, html("mark", {}, between(start, end)), after);
}
