/** A colour's initial, or `BLANK`, for each sticker: face by face in the order of `FACES`, and row by row. */
export type Stickers = readonly string[];

export const SIZES = [2, 3, 4, 5, 6, 7];
export const FACES = ["U", "R", "F", "D", "L", "B"];
/** The usual colours of `FACES`, which are also the 3D player's. */
export const COLOURS = ["w", "r", "g", "y", "o", "b"];
export const BLANK = "?";

const COLOUR_NAMES = ["white", "red", "green", "yellow", "orange", "blue"];

export function colourName(colour: string): string {
  return COLOUR_NAMES[COLOURS.indexOf(colour)] ?? "blank";
}

export function sizeOf(stickers: Stickers): number {
  return Math.sqrt(stickers.length / FACES.length);
}

export function solvedCube(size: number): Stickers {
  return COLOURS.flatMap((colour) => Array<string>(size * size).fill(colour));
}

/** A cube to paint. An odd one keeps its centres, which show how to hold it. */
export function blankCube(size: number): Stickers {
  const area = size * size;
  return solvedCube(size).map((colour, place) => (place % area === (area - 1) / 2 ? colour : BLANK));
}

/** The faces are named, so that the server never tries to mend a slip by reading them in another order. */
export function writePainted(stickers: Stickers): string {
  const area = stickers.length / FACES.length;
  return FACES.map((face, i) => `${face}=${stickers.slice(i * area, (i + 1) * area).join("")}`).join(" ");
}

/** The stickers of a text that `writePainted` could have written. Any other is for the server to read. */
export function readPainted(text: string): Stickers | undefined {
  const stickers = text.match(/[wrgyob?]/g) ?? [];
  return SIZES.includes(sizeOf(stickers)) && writePainted(stickers) === text.trim() ? stickers : undefined;
}
