import { type Scale, sizeAt } from "./scale.js";

/** x0, y0, x1, y1, … */
export type Polyline = readonly number[];

/** A place, and a direction of travel there as a unit vector; 0, 0 when the direction is unknown. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

/** `Math.hypot` guards against overflow, and is many times slower for it. */
export const norm = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** The distance between two places, in sizes. */
export const sizesBetween = (scale: Scale, x0: number, y0: number, x1: number, y1: number): number =>
  norm(x1 - x0, y1 - y0) / Math.sqrt(sizeAt(scale, x0, y0) * sizeAt(scale, x1, y1));

export function lengthInSizes(line: Polyline, scale: Scale): number {
  let length = 0;
  for (let i = 2; i < line.length; i += 2)
    length += sizesBetween(scale, line[i - 2], line[i - 1], line[i], line[i + 1]);
  return length;
}

/** How far the line gets from its start, in sizes. */
export function reachInSizes(line: Polyline, scale: Scale): number {
  let reach = 0;
  for (let i = 2; i < line.length; i += 2) {
    reach = Math.max(reach, sizesBetween(scale, line[0], line[1], line[i], line[i + 1]));
  }
  return reach;
}

/** Point `index`, with the direction from `before` points earlier to `after` points later, or as far as there are any. */
export function poseAt(line: Polyline, index: number, before: number, after: number): Pose {
  const [from, to] = [2 * Math.max(0, index - before), Math.min(line.length - 2, 2 * (index + after))];
  const [dx, dy] = [line[to] - line[from], line[to + 1] - line[from + 1]];
  const length = norm(dx, dy) || 1;
  return { x: line[2 * index], y: line[2 * index + 1], dx: dx / length, dy: dy / length };
}

export const firstPose = (line: Polyline, points = 2): Pose => poseAt(line, 0, 0, points);
export const lastPose = (line: Polyline, points = 2): Pose => poseAt(line, line.length / 2 - 1, points, 0);

/** Whether the line ends by heading back the way that it came, and doesn't merely start and end on one road. */
export function turnsBack(line: Polyline): boolean {
  const [first, last] = [firstPose(line, 4), lastPose(line, 4)];
  return first.dx * last.dx + first.dy * last.dy < -0.5;
}

/** Where the line comes nearest to a place: the distance, and the position as a fractional index of its points. */
export function nearestOn(line: Polyline, x: number, y: number): { distance: number; index: number } {
  let [least, index] = [(line[0] - x) ** 2 + (line[1] - y) ** 2, 0];
  for (let i = 2; i < line.length; i += 2) {
    const dx = line[i] - line[i - 2];
    const dy = line[i + 1] - line[i - 1];
    const px = x - line[i - 2];
    const py = y - line[i - 1];
    const share = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
    const squared = (px - share * dx) ** 2 + (py - share * dy) ** 2;
    if (squared < least) [least, index] = [squared, i / 2 - 1 + share];
  }
  return { distance: Math.sqrt(least), index };
}

/** The line as seen from above, roughly: in sizes, from a place. */
export function onGround(line: Polyline, x: number, y: number, scale: Scale): number[] {
  const ground: number[] = [];
  for (let i = 0; i < line.length; i += 2) {
    const size = sizeAt(scale, line[i], line[i + 1]);
    ground.push((line[i] - x) / size, (line[i + 1] - y) / (size * scale.flattening));
  }
  return ground;
}

/** Within this ratio of the least distance, a line is as near to a place as can be told. */
const AS_NEAR = 1.4;

/**
 * Where the line comes nearest to a place on the ground, as a fractional index. Where it stays about as near for a
 * stretch, as around a roundabout's island, this is the middle of that stretch.
 */
export function closestApproach(line: Polyline, x: number, y: number, scale: Scale): number {
  const ground = onGround(line, x, y, scale);
  const { distance, index } = nearestOn(ground, 0, 0);
  const asNear = (i: number): boolean => norm(ground[2 * i], ground[2 * i + 1]) < AS_NEAR * distance;
  let [first, last] = [Math.ceil(index), Math.floor(index)];
  while (asNear(first - 1)) first--;
  while (asNear(last + 1)) last++;
  return last - first > 2 ? (first + last) / 2 : index;
}

/** The place at a fractional index of the line's points. */
export function pointAt(line: Polyline, index: number): [number, number] {
  const [before, after, share] = [2 * Math.floor(index), 2 * Math.ceil(index), index % 1];
  return [
    line[before] + share * (line[after] - line[before]),
    line[before + 1] + share * (line[after + 1] - line[before + 1]),
  ];
}

/** Whether a place lies inside a polygon, by the even-odd rule. */
export function isInside(corners: readonly (readonly [number, number])[], x: number, y: number): boolean {
  let inside = false;
  corners.forEach(([x0, y0], i) => {
    const [x1, y1] = corners[(i + 1) % corners.length];
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) inside = !inside;
  });
  return inside;
}

/** Rounds a coordinate to about a hundredth of a car, which keeps files short in any unit. */
export function rounded(coordinate: number, { least }: Scale): number {
  const steps = 10 ** Math.max(0, Math.ceil(Math.log10(100 / least)));
  return Math.round(coordinate * steps) / steps + 0;
}

/** The line without the points that lie, to within a tenth of a size, on the straight way between those kept. */
export function thinned(line: Polyline, scale: Scale): number[] {
  const kept = [line[0], line[1]];
  const keepBetween = (first: number, last: number): void => {
    const chord = [line[first], line[first + 1], line[last], line[last + 1]];
    let [farthest, most] = [0, 0.1];
    for (let i = first + 2; i < last; i += 2) {
      const sizes = nearestOn(chord, line[i], line[i + 1]).distance / sizeAt(scale, line[i], line[i + 1]);
      if (sizes > most) [farthest, most] = [i, sizes];
    }
    if (farthest === 0) return void kept.push(line[last], line[last + 1]);
    keepBetween(first, farthest);
    keepBetween(farthest, last);
  };
  if (line.length > 2) keepBetween(0, line.length - 2);
  return kept.map((coordinate) => rounded(coordinate, scale));
}
