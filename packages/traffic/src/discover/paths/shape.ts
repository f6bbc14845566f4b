import { checkTrack, copyMovingPoints, intoSpace, sampleSpline, type Trajectory } from "@trajnet/preprocess";

/** A track as `POINTS` evenly spaced points: x0, y0, x1, y1, … */
export type Shape = Float64Array;

export const POINTS = 16;
export const SIZE = 2 * POINTS;

/** The different shapes among some tracks. */
export interface DistinctShapes {
  /** As they were recorded, longest first. */
  readonly recorded: readonly Shape[];
  /** The same without their stops, where jitter would use up the points. */
  readonly moving: readonly Shape[];
  /** Each track's index in both. */
  readonly indexOf: Int32Array;
}

/**
 * Resamples tracks, in the coordinates of the first that names its own. Sorting the shapes makes a result independent of
 * the tracks' order, and taking each once keeps copies of a track from passing for evidence.
 */
export function distinctShapes(tracks: readonly Trajectory[]): DistinctShapes {
  const space = tracks.find((track) => track.space)?.space;
  const all = new Float64Array(2 * tracks.length * SIZE);
  const shapeAt = (slot: number): Shape => all.subarray(slot * SIZE, (slot + 1) * SIZE);
  let kept = new Float64Array(0);
  const sampled = tracks.map((track, index) => {
    checkTrack(track);
    const { xy } = intoSpace(track, space);
    const [recorded, moving] = [shapeAt(index), shapeAt(tracks.length + index)];
    if (kept.length < xy.length) kept = new Float64Array(2 * xy.length);
    sampleSpline(xy, recorded);
    sampleSpline(kept, moving, copyMovingPoints(xy, kept));
    return { index, recorded, moving, length: lengthOf(recorded) };
  });
  type Sampled = (typeof sampled)[number];
  const compare = (a: Sampled, b: Sampled): number => {
    let difference = b.length - a.length;
    for (let i = 0; difference === 0 && i < SIZE; i++)
      difference = a.recorded[i] - b.recorded[i] || a.moving[i] - b.moving[i];
    return difference;
  };
  const distinct: Sampled[] = [];
  const indexOf = new Int32Array(tracks.length);
  for (const track of sampled.sort(compare)) {
    if (distinct.length === 0 || compare(distinct[distinct.length - 1], track) !== 0) distinct.push(track);
    indexOf[track.index] = distinct.length - 1;
  }
  return { recorded: distinct.map(({ recorded }) => recorded), moving: distinct.map(({ moving }) => moving), indexOf };
}

export function lengthOf(shape: Shape): number {
  let length = 0;
  for (let i = 2; i < SIZE; i += 2)
    length += Math.sqrt((shape[i] - shape[i - 2]) ** 2 + (shape[i + 1] - shape[i - 1]) ** 2);
  return length;
}

/** The sum of squared differences, or any number from `bound` up as soon as it is sure to reach that. */
export function squaredDistance(a: Shape, b: Shape, bound = Infinity): number {
  let sum = 0;
  // From both ends inwards, since that is where paths differ most.
  for (let i = 0, j = SIZE - 2; i < j && sum < bound; i += 2, j -= 2) {
    sum += (a[i] - b[i]) ** 2 + (a[i + 1] - b[i + 1]) ** 2 + (a[j] - b[j]) ** 2 + (a[j + 1] - b[j + 1]) ** 2;
  }
  return sum;
}

/** At most `most` of the items, evenly spread among them. */
export function evenSample<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / most)]);
}
