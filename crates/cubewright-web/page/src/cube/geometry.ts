// Stickers as points: x is towards R, y towards U and z towards F, and a piece is two units wide.

import { FACES } from "./stickers";

export type Vector = readonly [number, number, number];

/** Where each sticker of a cube is, in the order of `Stickers`. */
export function stickerPoints(size: number): Vector[] {
  const offsets = Array.from({ length: size }, (_, i) => 2 * i - (size - 1));
  return FACES.flatMap((face) => offsets.flatMap((down) => offsets.map((right) => pointOn(face, size, right, down))));
}

export function normalOf(face: string): Vector {
  return pointOn(face, 1, 0, 0);
}

function pointOn(face: string, out: number, right: number, down: number): Vector {
  switch (face) {
    case "U":
      return [right, out, down];
    case "R":
      return [out, -down, -right];
    case "F":
      return [right, -down, out];
    case "D":
      return [right, -out, -down];
    case "L":
      return [-out, -down, right];
    default:
      return [-right, -down, -out];
  }
}

export function dot([x, y, z]: Vector, [a, b, c]: Vector): number {
  return x * a + y * b + z * c;
}

/** A quarter turn, clockwise as seen from the tip of `axis`. */
export function rotated(point: Vector, axis: Vector): Vector {
  const [x, y, z] = point;
  const [a, b, c] = axis;
  const along = dot(point, axis);
  return [a * along + y * c - z * b, b * along + z * a - x * c, c * along + x * b - y * a];
}

/** The places of each corner's stickers. */
export function cornerPlaces(size: number): number[][] {
  const corners = new Map<string, number[]>();
  stickerPoints(size).forEach((point, place) => {
    if (point.some((coordinate) => Math.abs(coordinate) < size - 1)) return;
    const corner = point.map(Math.sign).join();
    corners.set(corner, [...(corners.get(corner) ?? []), place]);
  });
  return [...corners.values()];
}
