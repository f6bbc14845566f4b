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
/** A lane's width alone scatters the lengths of a class's tracks by this share. The rest comes from their ends. */
const LANE_SCATTER = 0.02;
const TRIM_PER_SCATTER = 4;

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
  const trim = Math.min(recipe.trim, usualTrim(set));
  const places = new Float64Array(points);
  const xy = new Float64Array(size);
  return (track, inputs, at) => {
    const [from, to] = partial && random.uniform() < CROP_SHARE ? cropSpan(random) : trimSpan(random, trim);
    const pace = recipe.distortion > 0 ? unevenPace(recipe.distortion, random) : undefined;
    for (let i = 0; i < points; i++) places[i] = from + (to - from) * (pace?.(i / (points - 1)) ?? i / (points - 1));
    pointsAt(fine.subarray(track * fineSize, (track + 1) * fineSize), places, xy);
    if (recipe.distortion > 0) distort(xy, recipe.distortion, random);
    if (set.preparation.scaling === "track") scaleTrack(xy, set.preparation, inputs, at);
    else inputs.set(xy, at);
  };
}

/** Trimming mimics a tracker that picks tracks up late. Where none does, it would only blur where each class begins. */
function usualTrim({ inputs, classes, labels, preparation }: TrainingSet): number {
  const size = 2 * preparation.points;
  const lengths = labels.map((): number[] => []);
  for (const [track, index] of classes.entries()) {
    let length = 0;
    for (let i = track * size + 2; i < (track + 1) * size; i += 2) {
      length += Math.hypot(inputs[i] - inputs[i - 2], inputs[i + 1] - inputs[i - 1]);
    }
    lengths[index].push(length);
  }
  const scatter = mean(lengths.map(relativeScatter));
  return TRIM_PER_SCATTER * Math.max(0, scatter - LANE_SCATTER);
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function relativeScatter(values: readonly number[]): number {
  const middle = mean(values);
  return middle > 0 ? Math.sqrt(mean(values.map((value) => (value - middle) ** 2))) / middle : 0;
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

/** Maps 0…1 onto itself, hurrying over some parts and lingering on others, as another writer would. */
function unevenPace(amount: number, random: Random): (place: number) => number {
  const [early, middle] = [amount * random.normal(), amount * random.normal()];
  // Each term is scaled so that it moves a point by at most its draw, and by half of it.
  return (u) => Math.min(1, Math.max(0, u + 4 * u * (1 - u) * (early + 1.3 * middle * (1 - 2 * u))));
}

/** `places` are shares of the way along `fine`. */
function pointsAt(fine: Float32Array, places: Float64Array, xy: Float64Array): void {
  const last = fine.length / 2 - 1;
  for (let i = 0; i < places.length; i++) {
    const position = places[i] * last;
    const before = Math.min(Math.floor(position), last - 1);
    for (let axis = 0; axis < 2; axis++) {
      const start = fine[2 * before + axis];
      xy[2 * i + axis] = start + (position - before) * (fine[2 * before + 2 + axis] - start);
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
