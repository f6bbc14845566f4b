import { quantile } from "../quantile.js";
import type { PathIndex } from "../repair/path-index.js";
import { type Polyline, poseAt } from "../repair/polyline.js";

/** How many points of its shape, at half a size each, a vehicle must stay off the paths for: more than a swerve. */
export const OFF_PATH_POINTS = 4;
/** The share of vehicles that are taken to be ordinary. */
const ORDINARY = 0.975;
/** Distances from the paths are measured up to this many sizes, on this many vehicles. */
export const FARTHEST_SIZES = 1.5;
const MOST_VEHICLES = 400;
/** A path that is this near, in sizes, is the track itself. */
const ITSELF_SIZES = 1e-6;

/**
 * How far each point of some of the tracks is from the nearest path going its way, in sizes. A track that is itself a
 * path is measured against the others, as tomorrow's tracks will be.
 */
export function distancesFromPaths(tracks: readonly Polyline[], paths: PathIndex): number[][] {
  const stride = Math.ceil(tracks.length / MOST_VEHICLES);
  return tracks
    .filter((_, i) => i % stride === 0)
    .map((line) =>
      Array.from({ length: line.length / 2 }, (_, point) => {
        const distances = paths.passes(poseAt(line, point, 1, 1), FARTHEST_SIZES).map(({ distance }) => distance);
        return Math.min(FARTHEST_SIZES, ...distances.filter((distance) => distance > ITSELF_SIZES));
      }),
    );
}

/** The farthest from the paths that all but a few of the vehicles stay for several points together, in sizes. */
export function usualStray(distances: readonly (readonly number[])[]): number {
  const strayOf = (along: readonly number[]): number =>
    Math.max(
      0,
      ...along.slice(OFF_PATH_POINTS - 1).map((_, first) => Math.min(...along.slice(first, first + OFF_PATH_POINTS))),
    );
  return quantile(distances.map(strayOf), ORDINARY);
}
