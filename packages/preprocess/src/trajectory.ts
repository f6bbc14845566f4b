import { InputError } from "./input-error.js";
import type { Space } from "./space.js";

/** Far above any map's coordinates, and low enough that sums of their squares stay finite. */
const MAX_COORDINATE = 1e15;

/** The path of one moving thing. */
export interface Trajectory {
  readonly id: string;
  /** x0, y0, x1, y1, … in 64 bits, since map coordinates lose metres in 32. */
  readonly xy: Float64Array;
  /** Seconds, one for each point. */
  readonly t?: Float64Array;
  readonly label?: string;
  /** Set where the file says what its coordinates are. */
  readonly space?: Space;
}

/** A position, as callers have it. */
export type Point = readonly number[] | { readonly x: number; readonly y: number };

/** minX, minY, maxX, maxY. */
export type Bounds = readonly [number, number, number, number];

/**
 * Makes a track from `[x, y]` pairs or `{ x, y }` objects.
 *
 * @example
 * fromPoints([[0, 0], [3, 4]], { id: "car 1", label: "north" });
 */
export function fromPoints(points: readonly Point[], fields: Partial<Omit<Trajectory, "xy">> = {}): Trajectory {
  const { id = "" } = fields;
  const xy = new Float64Array(2 * points.length);
  points.forEach((point, i) => {
    const [x, y] = "x" in point ? [point.x, point.y] : point;
    // A typed array would store null and "" as 0.
    if (typeof x !== "number" || typeof y !== "number") {
      throw new InputError(`Track "${id}", point ${i + 1}: ${JSON.stringify(point)} is not a pair of numbers.`);
    }
    xy[2 * i] = x;
    xy[2 * i + 1] = y;
  });
  const track = { ...fields, id, xy };
  checkTrack(track);
  return track;
}

/**
 * Throws an {@link InputError} unless the track has at least one point and every coordinate is finite.
 *
 * @example
 * checkTrack({ id: "7", xy: Float64Array.of(0, Number.NaN) }); // throws
 */
export function checkTrack({ id, xy }: Trajectory): void {
  if (xy === undefined) throw new InputError('A track needs its coordinates in "xy". Make one with fromPoints.');
  if (xy.length === 0) throw new InputError(`Track "${id}" has no points.`);
  if (xy.length % 2 === 1) throw new InputError(`Track "${id}" has ${xy.length} coordinates, which is not x, y pairs.`);
  for (let i = 0; i < xy.length; i++) {
    if (!(Math.abs(xy[i]) <= MAX_COORDINATE)) {
      const where = `Track "${id}", point ${(i >> 1) + 1}`;
      const expected = Number.isFinite(xy[i]) ? "a number within ±1e15" : "a finite number";
      throw new InputError(`${where}: ${"xy"[i % 2]} is ${xy[i]}, where ${expected} was expected.`);
    }
  }
}

/**
 * The smallest box that holds every point.
 *
 * @example
 * boundsOf([fromPoints([[0, 5], [3, 4]])]); // [0, 4, 3, 5]
 */
export function boundsOf(tracks: readonly Pick<Trajectory, "xy">[]): Bounds {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { xy } of tracks) {
    for (let i = 0; i < xy.length; i += 2) {
      if (xy[i] < minX) minX = xy[i];
      if (xy[i] > maxX) maxX = xy[i];
      if (xy[i + 1] < minY) minY = xy[i + 1];
      if (xy[i + 1] > maxY) maxY = xy[i + 1];
    }
  }
  return [minX, minY, maxX, maxY];
}
