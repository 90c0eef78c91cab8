// The only module that imports cubing.js. It is loaded on demand, being far larger than the rest of the page.

import { Alg } from "cubing/alg";
import {
  TwistyPlayer,
  type ExperimentalLeafIndex as MoveIndex,
  type ExperimentalMillisecondTimestamp as Timestamp,
  type PuzzleID,
} from "cubing/twisty";

/** One player serves every solution, because a browser allows few WebGL contexts. */
const player = new TwistyPlayer({
  background: "none",
  controlPanel: "none",
  hintFacelets: "none",
  visualization: document.createElement("canvas").getContext("webgl2") ? "3D" : "2D",
});

/**
 * Shows in `container` the cube that `moves` solve, leaving it held as the rotations of `hold` do.
 * Returns a function that draws it after a number of moves, which need not be whole.
 */
export async function loadPlayer(
  container: HTMLElement,
  size: number,
  moves: readonly string[],
  hold: readonly string[],
): Promise<(position: number) => void> {
  const solution = new Alg(moves.join(" "));
  player.puzzle = `${size}x${size}x${size}` as PuzzleID;
  player.experimentalSetupAlg = new Alg(hold.join(" ")).concat(solution.invert());
  player.alg = solution;
  player.timestamp = "start";
  if (!player.isConnected) container.append(player);

  const indexer = await player.experimentalModel.indexer.get();
  if (indexer.numAnimatedLeaves() !== moves.length) throw new Error("the player does not know one of the moves");
  return (position) => {
    const move = Math.floor(position) as MoveIndex;
    player.timestamp =
      move < moves.length
        ? ((indexer.indexToMoveStartTimestamp(move) + (position - move) * indexer.moveDuration(move)) as Timestamp)
        : "end";
  };
}
