import { InputError, type JobOptions, meanOf, type Trajectory } from "@trajnet/preprocess";
import { findBundles } from "./paths/bundles.js";
import { isolationOf } from "./paths/isolation.js";
import { findLanes } from "./paths/lanes.js";
import { distinctShapes } from "./paths/shape.js";

/** About 2 GB of memory. */
const MOST_TRACKS = 1_000_000;

/** One usual way through a scene, often a lane. */
export interface Path {
  /** How many tracks follow it. */
  readonly tracks: number;
  /** Their mean, as 16 evenly spaced points: x0, y0, x1, y1, … */
  readonly xy: Float64Array;
}

export interface Clustering {
  /** Each track's index in `paths`. */
  readonly cluster: Int32Array;
  /** For each track: above 1 when it is unlike the others, as about 1 normal track in 200 is. */
  readonly novelty: Float64Array;
  /** The busiest first. A track that is like no other has a path of its own. */
  readonly paths: readonly Path[];
}

/**
 * Groups tracks into paths, with no labels and no number of paths given. Direction matters, and speed and stops do not.
 * The result does not depend on the order of the tracks or on their unit.
 *
 * @example
 * const { cluster, novelty, paths } = clusterTracks(tracks);
 * paths[cluster[0]].tracks; // how many tracks share the first one's path
 */
export function clusterTracks(tracks: readonly Trajectory[], { onProgress, signal }: JobOptions = {}): Clustering {
  if (tracks.length > MOST_TRACKS) {
    throw new InputError(
      `There are ${tracks.length} tracks, and clustering takes up to ${MOST_TRACKS}: use a part of them.`,
    );
  }
  const step = <Result>(done: number, detail: string, work: () => Result): Result => {
    signal?.throwIfAborted();
    onProgress?.({ task: "clustering", done, total: 4, detail });
    return work();
  };
  const { recorded, moving, indexOf } = step(0, "shapes", () => distinctShapes(tracks));
  const bundles = step(1, "directions", () => findBundles(moving));
  const lanes = step(2, "lanes", () => bundles.flatMap((bundle) => findLanes(moving, bundle)));
  // Without its stops a track shows a wrong turn best, and with them an erratic one.
  const isolation = step(3, "novelty", () => isolationOf([moving, recorded], bundles));

  const copies = new Int32Array(moving.length);
  for (const shape of indexOf) copies[shape]++;
  const ranked = lanes
    .map((lane) => ({ lane, tracks: lane.reduce((sum, shape) => sum + copies[shape], 0) }))
    .sort((a, b) => b.tracks - a.tracks);
  const pathOf = new Int32Array(moving.length);
  ranked.forEach(({ lane }, path) => {
    for (const shape of lane) pathOf[shape] = path;
  });
  return {
    cluster: indexOf.map((shape) => pathOf[shape]),
    novelty: Float64Array.from(indexOf, (shape) => isolation[shape]),
    paths: ranked.map(({ lane, tracks }) => ({ tracks, xy: meanOf(lane.map((shape) => moving[shape])) })),
  };
}
