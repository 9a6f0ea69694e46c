import type { Shape } from './annotation.js';

/** The smallest box that holds the points x, y, x, y and so on. */
export function boxAround(points: readonly number[]): Shape['box'] {
  const [left, top, right, bottom] = [Math.min, Math.max].flatMap((pick) =>
    [0, 1].map((axis) => points.filter((_, i) => i % 2 === axis).reduce((a, b) => pick(a, b))),
  ) as Shape['box'];
  return [left, top, right - left, bottom - top];
}

export function cornersOf([x, y, width, height]: Shape['box']): number[] {
  return [x, y, x + width, y, x + width, y + height, x, y + height];
}

/** The area inside its outlines, or else of its box. */
export function areaOf({ polygons, box }: Shape): number {
  const enclosed = (points: readonly number[]): number => {
    let twice = 0;
    for (let i = 0; i < points.length; i += 2) {
      const next = (i + 2) % points.length;
      twice += points[i]! * points[next + 1]! - points[next]! * points[i + 1]!;
    }
    return Math.abs(twice) / 2;
  };
  return (polygons ?? [cornersOf(box)]).reduce((sum, points) => sum + enclosed(points), 0);
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}
