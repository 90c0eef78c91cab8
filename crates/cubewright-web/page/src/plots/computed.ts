// The two plots that the server computes and draws.

import { ask, type Tracking } from "../api/client";
import type { CensusRow, EstimateRow, Plot } from "../api/types";
import { SIZES } from "../cube/stickers";
import { byId, html } from "../dom";
import { Job } from "../job";
import { METRICS, metricOption } from "../solve/methods";
import { count, share, table, type Columns } from "./table";

const CENSUS_COLUMNS: Columns<CensusRow> = {
  Depth: (row) => count(row.depth),
  Positions: (row) => count(row.positions),
  Classes: (row) => count(row.classes),
  "Local maxima": (row) => count(row.local_maxima),
  Branching: (row) => row.mean_branching?.toFixed(3) ?? "",
};

const ESTIMATE_COLUMNS: Columns<EstimateRow> = {
  Depth: (row) => count(row.depth),
  Sequences: (row) => count(row.sequences),
  "Share at depth": (row) => share(row.fraction),
  "Share within": (row) => share(row.within),
};

export function startCensus(): () => Promise<void> {
  const group = byId("census-group", HTMLSelectElement);
  const depth = byId("census-depth", HTMLInputElement);
  const metric = metricSelect("census-metric");
  return startPlot("census", CENSUS_COLUMNS, (tracking) => {
    const request = { group: group.value, metric: metric.value, depth: depth.value ? depth.valueAsNumber : undefined };
    return [`Census of ${group.value} in ${metric.value}`, ask("census", request, tracking)];
  });
}

export function startEstimate(): () => Promise<void> {
  const size = byId("estimate-size", HTMLSelectElement);
  size.append(...SIZES.map((n) => new Option(`${n}x${n}x${n}`, String(n), n === 3, n === 3)));
  const metric = metricSelect("estimate-metric");
  return startPlot("estimate", ESTIMATE_COLUMNS, (tracking) => {
    const n = Number(size.value);
    const request = { size: n, metric: metric.value };
    return [`Distance model of ${n}x${n}x${n} in ${metric.value}`, ask("estimate", request, tracking)];
  });
}

function metricSelect(id: string): HTMLSelectElement {
  const select = byId(id, HTMLSelectElement);
  select.append(...METRICS.map(metricOption));
  return select;
}

/** Wires a plot's form, and returns the function that submitting it calls. */
function startPlot<Row>(
  id: string,
  columns: Columns<Row>,
  request: (tracking: Tracking) => [title: string, plot: Promise<Plot<Row>>],
): () => Promise<void> {
  const form = byId(`${id}-form`, HTMLFormElement);
  const job = new Job(form);
  // As an image, the server's SVG can run no script and touch nothing on the page.
  const image = html("img");

  const draw = () =>
    job.run(async (tracking) => {
      const [title, plot] = request(tracking);
      const { rows, svg } = await plot;
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      image.alt = `${title}. The table has its figures.`;
      byId(id, HTMLElement).replaceChildren(image, table(title, columns, rows));
      return "";
    });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void draw();
  });
  return draw;
}
