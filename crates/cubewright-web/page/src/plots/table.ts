import type { Count } from "../api/types";
import { html } from "../dom";

/** Each column's heading, and its text for a row. */
export type Columns<Row> = Record<string, (row: Row) => string>;

/** A table in a box that scrolls, and that the keyboard can reach to scroll it. */
export function table<Row>(name: string, columns: Columns<Row>, rows: Row[]): HTMLElement {
  const headings = Object.keys(columns).map((heading) => html("th", { scope: "col" }, heading));
  const lines = rows.map((row) => html("tr", {}, ...Object.values(columns).map((cell) => html("td", {}, cell(row)))));
  const content = html("table", {}, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...lines));
  return html("div", { class: "rows", role: "region", tabindex: 0, "aria-label": name }, content);
}

export function count(value: Count | null | undefined): string {
  if (value === null || value === undefined) return "";
  return Number(value) < 1e15 ? Number(value).toLocaleString("en") : scientific(BigInt(value).toString());
}

export function share(value: number): string {
  return value === 0 || value >= 1e-4 ? value.toFixed(4) : value.toExponential(2);
}

/** From the digits, because a large cube's counts overflow a double. */
function scientific(digits: string): string {
  return `${digits.charAt(0)}.${digits.slice(1, 4)}e${digits.length - 1}`;
}
