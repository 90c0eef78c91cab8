import type { Bound } from "../api/types";
import { svg } from "../dom";

const WIDTH = 560;
const HEIGHT = 380;
const MARGIN = { left: 36, right: 20, top: 30, bottom: 30 };
const TICK_STEP = { years: 5, moves: 10 };

/** The upper and lower bounds as steps through the years. */
export function timelineChart(bounds: Bound[]): SVGElement {
  const years = ticks(bounds.map(yearOf), TICK_STEP.years);
  const moves = ticks(bounds.flatMap(({ published }) => [published - 1, published]), TICK_STEP.moves);
  const x = scale(years, MARGIN.left, WIDTH - MARGIN.right);
  const y = scale(moves, HEIGHT - MARGIN.bottom, MARGIN.top);

  const axes = [
    svg("text", { x: 8, y: 14 }, "Moves, as published"),
    ...years.map((year) => svg("text", { x: x(year), y: HEIGHT - 8, "text-anchor": "middle" }, String(year))),
    ...moves.flatMap((count) => [
      svg("line", { x1: MARGIN.left, x2: WIDTH - MARGIN.right, y1: y(count), y2: y(count) }),
      svg("text", { x: MARGIN.left - 8, y: y(count) + 4, "text-anchor": "end" }, String(count)),
    ]),
  ];

  const series = (["lower", "upper"] as const).map((kind) => {
    const points = bounds
      .filter((bound) => bound.kind === kind)
      .map((bound) => ({ bound, cx: x(yearOf(bound)), cy: y(bound.published) }));
    const [first] = points;
    if (!first) return svg("g");
    const steps = points.map(({ cx, cy }) => `H${cx}V${cy}`).join("");
    const dots = points.map(({ bound, cx, cy }) =>
      svg("circle", { cx, cy, r: 4 }, svg("title", {}, `${bound.published}: ${bound.by}, ${bound.date}`)),
    );
    const line = svg("path", { d: `M${first.cx} ${first.cy}${steps}H${WIDTH - MARGIN.right}` });
    const name = svg("text", { x: first.cx + 8, y: first.cy + (kind === "upper" ? -10 : 20) }, `${kind} bound`);
    return svg("g", { class: kind }, line, ...dots, name);
  });

  const label = "Published bounds on God's number by year. The table has the figures.";
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img", "aria-label": label };
  return svg("svg", attributes, ...axes, ...series);
}

function yearOf({ date }: Bound): number {
  const [year = 0, month = 1] = date.split("-").map(Number);
  return year + (month - 1) / 12;
}

/** Multiples of `step` that enclose the values. */
function ticks(values: number[], step: number): number[] {
  const first = Math.floor(Math.min(...values) / step);
  const last = Math.ceil(Math.max(...values) / step);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

function scale(domain: number[], from: number, to: number): (value: number) => number {
  const [least, most] = [Math.min(...domain), Math.max(...domain)];
  return (value) => from + ((value - least) / (most - least)) * (to - from);
}
