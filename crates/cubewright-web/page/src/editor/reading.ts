import { ApiError, ask, explain } from "../api/client";
import type { Fault } from "../api/types";
import { BLANK, SIZES, readPainted, sizeOf, solvedCube, type Stickers } from "../cube/stickers";
import { colourIn } from "../cube/symbols";
import { counted, sentence } from "../words";

/** What a cube's text turned out to be. */
export interface Reading extends Partial<Pick<Fault, "kind" | "span">> {
  state: "solvable" | "unfinished" | "faulty";
  message: string;
  /** Missing if the text is no cube at all. */
  stickers?: Stickers;
  suspects?: number[];
  notes?: string[];
}

/** The reading of a text that the server need not see: an empty one, or a cube that is partly painted. */
export function readLocally(text: string, size: number): Reading | undefined {
  if (!text.trim()) return { state: "solvable", message: "This cube is solved.", stickers: solvedCube(size) };
  const stickers = readPainted(text);
  const blanks = stickers?.filter((colour) => colour === BLANK).length;
  if (!blanks) return undefined;
  return { state: "unfinished", message: `${counted(blanks, "sticker")} left to paint.`, stickers };
}

/** `size` is for a scramble. A state may turn out to have another. */
export async function readOnServer(cube: string, size: number, signal: AbortSignal): Promise<Reading> {
  const asChosen = await check(cube, size, signal);
  if (asChosen.kind !== "sticker-count") return asChosen;
  const anySize = await check(cube, undefined, signal);
  if (!anySize.stickers) return asChosen;
  if (SIZES.includes(sizeOf(anySize.stickers))) return anySize;
  return { state: "faulty", message: "This page shows cubes up to 7x7x7. The command line takes larger ones." };
}

async function check(cube: string, size: number | undefined, signal: AbortSignal): Promise<Reading> {
  try {
    const { solved, facelets, notes } = await ask("check", { cube, size }, { signal });
    const message = solved ? "This cube is solved." : "This cube can be solved.";
    return { state: "solvable", message, ...drawn(facelets, notes) };
  } catch (error) {
    const message = explain(error);
    if (!(error instanceof ApiError)) return { state: "faulty", message };
    const { kind, facelets, stickers: suspects, span } = error.fault;
    return { state: "faulty", message, kind, suspects, span, ...(facelets ? drawn(facelets) : {}) };
  }
}

function drawn(facelets: string, notes: string[] = []): Pick<Reading, "stickers" | "notes"> {
  const { stickers, legend } = colourIn(facelets);
  return { stickers, notes: [...notes.map(sentence), ...(legend ? [legend] : [])] };
}
