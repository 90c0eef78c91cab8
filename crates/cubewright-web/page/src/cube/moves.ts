import { dot, normalOf, rotated, stickerPoints } from "./geometry";
import { BLANK, sizeOf, type Stickers } from "./stickers";

/** The layers from `first` to `last`, counted from 1 at `face`, turned clockwise. */
interface Turn {
  face: string;
  first: number;
  last: number;
  quarters: number;
}

const SIGN_MOVE = /^(?:(\d+)-)?(\d+)?([URFDLBMESmesxyz])(w?)(2?)('?)$/;
const TURNS_AS: Record<string, string> = { x: "R", y: "U", z: "F", m: "L", e: "D", s: "F" };

export function splitMoves(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** The stickers after moves in flat SiGN, as the server writes them. */
export function afterMoves(stickers: Stickers, moves: readonly string[]): Stickers {
  const size = sizeOf(stickers);
  const points = stickerPoints(size);
  const places = new Map(points.map((point, place) => [point.join(), place]));
  return moves.reduce((before, move) => {
    const { face, first, last, quarters } = parseMove(move, size);
    const axis = normalOf(face);
    return points.map((point, place) => {
      const height = Math.max(1 - size, Math.min(size - 1, dot(point, axis)));
      const layer = (size + 1 - height) / 2;
      if (layer < first || layer > last) return before[place] ?? BLANK;
      // Completing the circle leads to where this place's sticker comes from.
      let source = point;
      for (let turned = quarters; turned < 4; turned++) source = rotated(source, axis);
      return before[places.get(source.join()) ?? place] ?? BLANK;
    });
  }, stickers);
}

function parseMove(move: string, size: number): Turn {
  const [, from, to, letter, wide, half, prime] = SIGN_MOVE.exec(move) ?? [];
  if (!letter) throw new Error(`the page cannot play the move ${move}`);
  const turn = { face: TURNS_AS[letter.toLowerCase()] ?? letter, quarters: half ? 2 : prime ? 3 : 1 };
  if ("xyz".includes(letter)) return { ...turn, first: 1, last: size };
  if ("mes".includes(letter)) return { ...turn, first: 2, last: size - 1 };
  if ("MES".includes(letter)) return { ...turn, first: (size + 1) / 2, last: (size + 1) / 2 };
  const last = Number(to ?? (wide ? 2 : 1));
  return { ...turn, first: Number(from ?? (wide ? 1 : last)), last };
}
