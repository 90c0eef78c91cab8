import { afterMoves, splitMoves } from "./moves";
import { sizeOf, solvedCube, type Stickers } from "./stickers";

const HOLDS = ["", "x", "x2", "x'", "z", "z'"].flatMap((tilt) =>
  ["", "y", "y2", "y'"].map((spin) => splitMoves(`${tilt} ${spin}`)),
);

/**
 * The rotations that make a solved cube in the usual colours look as `stickers` do after `solution`.
 * There are none if its colours are arranged in another way.
 */
export function finalHold(stickers: Stickers, solution: readonly string[]): string[] | undefined {
  const end = afterMoves(stickers, solution).join();
  const usual = solvedCube(sizeOf(stickers));
  return HOLDS.find((hold) => afterMoves(usual, hold).join() === end);
}
