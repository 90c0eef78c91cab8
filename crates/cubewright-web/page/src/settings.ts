// What the user has chosen. It is kept in the address's fragment, for links, reloading and Back.

import { SIZES } from "./cube/stickers";

export interface Settings {
  view: "solver" | "plots";
  size: number;
  /** A scramble or a state, as typed. Empty for a solved cube. */
  cube: string;
  /** This and the next two are empty for the default. */
  method: string;
  metric: string;
  time: string;
}

const DEFAULTS: Settings = { view: "solver", size: 3, cube: "", method: "", metric: "", time: "" };
const KEYS = Object.keys(DEFAULTS) as (keyof Settings)[];
/** Browsers refuse more than about ten writes to the history a second, which painting can exceed. */
const WRITE_INTERVAL_MS = 150;

const watchers: { keys: (keyof Settings)[]; react: () => void }[] = [];
let current = fromAddress();
let lastGesture: string | undefined;
let lastWriteTime = -Infinity;
let delayedWrite: number | undefined;

export function settings(): Readonly<Settings> {
  return current;
}

/** Calls `react` now, and whenever one of `keys` changes. */
export function watch(keys: (keyof Settings)[], react: () => void): void {
  watchers.push({ keys, react });
  react();
}

/** Makes a step that Back undoes. A run of changes by one `gesture`, such as typing, is one step. */
export function change(changes: Partial<Settings>, gesture?: string): void {
  const address = addressOf({ ...current, ...changes });
  if (address === addressOf(current)) return;
  if (gesture && gesture === lastGesture) {
    amend(changes);
    return;
  }
  if (delayedWrite !== undefined) writeAddress();
  lastGesture = gesture;
  history.pushState(null, "", address);
  adopt({ ...current, ...changes });
}

/** Corrects the present step of the history. */
export function amend(changes: Partial<Settings>): void {
  adopt({ ...current, ...changes });
  const wait = lastWriteTime + WRITE_INTERVAL_MS - performance.now();
  if (wait <= 0) writeAddress();
  else delayedWrite ??= window.setTimeout(writeAddress, wait);
}

export function addressOf(chosen: Settings): string {
  const pairs = KEYS.filter((key) => chosen[key] !== DEFAULTS[key]).map((key) => [key, String(chosen[key])]);
  // An equals sign in a value needs no escape, and a painted cube is easier to read without.
  return `#${new URLSearchParams(pairs).toString().replaceAll("%3D", "=")}`;
}

function fromAddress(): Settings {
  const fields = new URLSearchParams(location.hash.slice(1));
  const size = Number(fields.get("size"));
  return {
    view: fields.get("view") === "plots" ? "plots" : "solver",
    size: SIZES.includes(size) ? size : DEFAULTS.size,
    cube: fields.get("cube") ?? "",
    method: fields.get("method") ?? "",
    metric: fields.get("metric") ?? "",
    time: fields.get("time") ?? "",
  };
}

function writeAddress(): void {
  dropDelayedWrite();
  lastWriteTime = performance.now();
  history.replaceState(null, "", addressOf(current));
}

function dropDelayedWrite(): void {
  clearTimeout(delayedWrite);
  delayedWrite = undefined;
}

function adopt(next: Settings): void {
  const changed = KEYS.filter((key) => next[key] !== current[key]);
  current = next;
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

addEventListener("popstate", () => {
  dropDelayedWrite();
  lastGesture = undefined;
  adopt(fromAddress());
});
