// Questions for cubing.js's own model, so that the tests do not take the page's word for what is shown.

import type { Page } from "@playwright/test";
import type { TwistyPlayer } from "cubing/twisty";

export function playerIsAtEnd(page: Page): Promise<boolean> {
  return page
    .locator("twisty-player")
    .evaluate(async (player: TwistyPlayer) => (await player.experimentalModel.detailedTimelineInfo.get()).atEnd);
}

/** Whether the player shows the corners, edges and fixed centres that `moves` make of a solved cube. */
export function playerShows(page: Page, moves: string): Promise<boolean> {
  return page.locator("twisty-player").evaluate(async (player: TwistyPlayer, alg) => {
    const shown = await player.experimentalModel.currentPattern.get();
    const wanted = shown.kpuzzle.defaultPattern().applyAlg(alg);
    const [a, b] = [shown, wanted].map(({ patternData }) =>
      Object.entries(patternData).map(([orbit, data]) => {
        if (!orbit.startsWith("CENTERS")) return data;
        // A centre's twist cannot be seen, and a large cube's centres of one colour may change places.
        return data.pieces.length === 6 ? data.pieces : null;
      }),
    );
    return JSON.stringify(a) === JSON.stringify(b);
  }, moves);
}
