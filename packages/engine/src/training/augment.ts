import type { Random, Trajectory } from "@trajnet/preprocess";
import { prepareTracks, scaleTrack } from "../preparation.js";
import type { TrainingPlan } from "./options.js";
import type { TrainingSet } from "./training-set.js";

/** Writes a fresh variation of one training track to `inputs`, from index `at`. */
export type Augmenter = (track: number, inputs: Float32Array, at: number) => void;

/** Crops are cut from a copy with this many steps to each resampled one, so that straight lines join its points well. */
const FINENESS = 4;
/** With `partial`, the share of draws that are crops, and the shortest crop as a share of its track. */
const CROP_SHARE = 0.75;
const SHORTEST_CROP = 0.1;

export function augmenter(
  tracks: readonly Trajectory[],
  set: TrainingSet,
  { points, partial, recipe }: TrainingPlan,
  random: Random,
): Augmenter {
  const size = 2 * points;
  if (!partial && recipe.trim === 0 && recipe.distortion === 0) {
    return (track, inputs, at) => inputs.set(set.inputs.subarray(track * size, (track + 1) * size), at);
  }
  const fineSize = 2 * (FINENESS * (points - 1) + 1);
  const fine = prepareTracks(tracks, { ...set.preparation, points: fineSize / 2 });
  const xy = new Float64Array(size);
  return (track, inputs, at) => {
    const [from, to] = partial && random.uniform() < CROP_SHARE ? cropSpan(random) : trimSpan(random, recipe.trim);
    crop(fine.subarray(track * fineSize, (track + 1) * fineSize), from, to, xy);
    if (set.preparation.scaling === "track") {
      distort(xy, recipe.distortion, random);
      scaleTrack(xy, set.preparation, inputs, at);
    } else inputs.set(xy, at);
  };
}

/** A piece of any length. It may hang over an end before it is clipped, since most broken tracks keep one real end. */
function cropSpan(random: Random): [number, number] {
  const length = SHORTEST_CROP + (1 - SHORTEST_CROP) * random.uniform();
  const start = (1 - length) * Math.min(1, Math.max(0, 2 * random.uniform() - 0.5));
  return [start, start + length];
}

function trimSpan(random: Random, trim: number): [number, number] {
  return [trim * random.uniform() ** 2, 1 - trim * random.uniform() ** 2];
}

function crop(fine: Float32Array, from: number, to: number, xy: Float64Array): void {
  const last = fine.length / 2 - 1;
  const step = (to - from) / (xy.length - 2);
  for (let i = 0; i < xy.length; i += 2) {
    const position = (from + step * i) * last;
    const before = Math.min(Math.floor(position), last - 1);
    for (let axis = 0; axis < 2; axis++) {
      const start = fine[2 * before + axis];
      xy[i + axis] = start + (position - before) * (fine[2 * before + 2 + axis] - start);
    }
  }
}

function distort(xy: Float64Array, amount: number, random: Random): void {
  const [a, b, c, d] = [1, 0, 0, 1].map((identity) => identity + amount * random.normal());
  for (let i = 0; i < xy.length; i += 2) {
    const x = xy[i];
    xy[i] = a * x + b * xy[i + 1];
    xy[i + 1] = c * x + d * xy[i + 1];
  }
}
