// A state may be written in any six symbols. This chooses a colour for each.

import { cornerPlaces } from "./geometry";
import { BLANK, COLOURS, FACES, colourName, sizeOf, type Stickers } from "./stickers";

/** The symbol for each of `COLOURS`, where one is known. */
type Scheme = (string | undefined)[];

/** The stickers in colours, with a legend if the symbols are neither the colours' initials nor the faces'. */
export function colourIn(facelets: string): { stickers: Stickers; legend?: string } {
  const written = Array.from(facelets);
  const symbols = commonestSix(written);
  const spelt = [COLOURS, FACES].map((initials) => byInitials(symbols, initials));
  // One stray symbol, such as p for pink in place of orange, does not hide what the others mean.
  const named = spelt.find((scheme) => scheme.filter(Boolean).length >= Math.min(symbols.length, 5));
  const known = named ?? (sizeOf(written) % 2 === 1 ? byCentres(written) : byCorners(written, symbols));

  const spare = symbols.filter((symbol) => !known.includes(symbol));
  const scheme = known.map((symbol, i) => (symbol && known.indexOf(symbol) === i ? symbol : spare.shift()));
  const stickers = written.map((symbol) => COLOURS[scheme.indexOf(symbol)] ?? BLANK);
  if (named && symbols.every((symbol) => named.includes(symbol))) return { stickers };
  const pairs = COLOURS.flatMap((colour, i) => (scheme[i] ? [`${scheme[i]} as ${colourName(colour)}`] : []));
  return { stickers, legend: `The net shows ${pairs.join(", ")}` };
}

function commonestSix(written: string[]): string[] {
  const count = (symbol: string) => written.filter((other) => other === symbol).length;
  return [...new Set(written)].sort((a, b) => count(b) - count(a)).slice(0, COLOURS.length);
}

function byInitials(symbols: string[], initials: string[]): Scheme {
  return initials.map((initial) => symbols.find((symbol) => symbol.toLowerCase() === initial.toLowerCase()));
}

function byCentres(written: string[]): Scheme {
  const area = written.length / FACES.length;
  return FACES.map((_, face) => written[face * area + (area - 1) / 2]);
}

/** An even cube has no fixed centres. Its URF corner gives three colours, and the rest are their opposites. */
function byCorners(written: string[], symbols: string[]): Scheme {
  const size = sizeOf(written);
  const area = size * size;
  const corners = cornerPlaces(size).map((places) => places.map((place) => written[place]));
  const meet = (a?: string, b?: string) => corners.some((corner) => corner.includes(a) && corner.includes(b));
  const near = [area - 1, area, 2 * area + size - 1].map((place) => written[place]);
  return [...near, ...near.map((symbol) => symbols.find((other) => !meet(symbol, other)))];
}
