const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * The nearest of `all` in line with `from`, in the direction of an arrow key; `from` itself at an edge.
 * It goes by the screen, because a phone lays the faces out in another way.
 */
export function neighbour<T extends Element>(from: T, all: readonly T[], key: string): T | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const [right, down] = arrow;
  const origin = from.getBoundingClientRect();
  let nearest = from;
  let least = Infinity;
  for (const other of all) {
    const box = other.getBoundingClientRect();
    const [x, y] = [box.x - origin.x, box.y - origin.y];
    const ahead = x * right + y * down;
    const aside = Math.abs(x * down + y * right);
    if (ahead > origin.width / 2 && aside < origin.width / 2 && ahead < least) [nearest, least] = [other, ahead];
  }
  return nearest;
}
