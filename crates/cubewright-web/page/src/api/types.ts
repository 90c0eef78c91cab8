// The parts of /api/openapi.json that the page uses.

export interface Fault {
  kind: string;
  message: string;
  /** Places in `facelets` that are suspect. */
  stickers?: number[];
  facelets?: string;
  /** The bytes of the cube's text that are at fault. */
  span?: [number, number];
}

export interface Progress {
  step: string;
  fraction: number | null;
}

export interface SolveOptions {
  method: string;
  metric: string;
  time?: number;
}

export interface Stage {
  name: string;
  case?: string;
  moves: string;
}

export interface Answer {
  solution: string;
  length: number;
  metric: string;
  optimal: boolean;
  stages: Stage[];
  seconds: number;
  notes?: string[];
}

/** Integers that can pass 2^53 are strings. */
export type Count = number | string;

export interface CensusRow {
  depth: number;
  positions: Count;
  classes?: Count | null;
  local_maxima?: Count | null;
  mean_branching?: number | null;
}

export interface EstimateRow {
  depth: number;
  sequences: Count;
  fraction: number;
  within: number;
}

export interface Bound {
  /** A year, or a year and month such as 1995-01. */
  date: string;
  by: string;
  published: number;
  kind: "upper" | "lower";
}

export interface Plot<Row> {
  rows: Row[];
  svg: string;
}

export interface Endpoints {
  solve: { request: { cube: string; size: number } & SolveOptions; reply: Answer };
  check: {
    request: { cube: string; size?: number };
    reply: { size: number; solved: boolean; facelets: string; notes?: string[] };
  };
  scramble: { request: { size: number }; reply: { scrambles: string[] } };
  census: { request: { group: string; metric: string; depth?: number }; reply: Plot<CensusRow> };
  estimate: { request: { size: number; metric: string }; reply: Plot<EstimateRow> };
  timeline: { request: Record<string, never>; reply: { rows: Bound[] } };
}
