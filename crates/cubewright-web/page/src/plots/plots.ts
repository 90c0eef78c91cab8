import { ask, explain } from "../api/client";
import type { Bound } from "../api/types";
import { byId } from "../dom";
import { settings, watch } from "../settings";
import { startCensus, startEstimate } from "./computed";
import { table, type Columns } from "./table";
import { timelineChart } from "./timeline-chart";

const TIMELINE_COLUMNS: Columns<Bound> = {
  Date: (bound) => bound.date,
  By: (bound) => bound.by,
  "Published bound": (bound) => `${bound.kind === "upper" ? "≤" : "≥"} ${bound.published}`,
};

/** Draws the plots when their view is first opened. */
export function startPlots(): void {
  const undrawn = [startCensus(), startEstimate(), drawTimeline];

  // One at a time, because the server limits how many requests it works on.
  async function drawAll(): Promise<void> {
    for (const draw of undrawn.splice(0)) await draw();
  }

  watch(["view"], () => {
    if (settings().view === "plots") void drawAll();
  });
}

async function drawTimeline(): Promise<void> {
  try {
    const { rows } = await ask("timeline", {});
    const figures = table("Published bounds", TIMELINE_COLUMNS, rows);
    byId("timeline", HTMLElement).replaceChildren(timelineChart(rows), figures);
  } catch (error) {
    byId("timeline-error", HTMLElement).textContent = explain(error);
  }
}
