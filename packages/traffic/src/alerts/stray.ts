import { quantile } from "../quantile.js";
import type { Chain } from "../repair/chain.js";
import type { PathIndex } from "../repair/path-index.js";
import { type Polyline, poseAt } from "../repair/polyline.js";

/** How many points of its shape, at half a size each, a vehicle must stay off the paths for: more than a swerve. */
export const OFF_PATH_POINTS = 5;
/** The share of vehicles that are taken to be ordinary. */
const ORDINARY = 0.97;
/** Distances are measured between these, in sizes. */
const LEAST_SIZES = 0.05;
const MOST_SIZES = 2;

/** How far from the paths all but a few of the vehicles stay, in sizes. */
export function usualStray(vehicles: readonly Chain[], paths: PathIndex): number {
  const strays = vehicles.map(({ shape }) => strayOf(shape.xy, paths));
  return Math.round(100 * quantile(strays, ORDINARY)) / 100;
}

/** The farthest that a track stays from the paths for several points together. */
export function strayOf(line: Polyline, paths: PathIndex): number {
  let stray = LEAST_SIZES;
  for (let last = OFF_PATH_POINTS; last < line.length / 2 - 1; last++) {
    const run = Array.from({ length: OFF_PATH_POINTS }, (_, i) => poseAt(line, last - i, 1, 1));
    if (run.some((pose) => paths.touches(pose, stray, -1))) continue;
    stray = Math.min(...run.map((pose) => paths.distance(pose, MOST_SIZES, -1)));
  }
  return stray;
}
