import type { Random, Trajectory } from "@trajnet/preprocess";
import { prepareTracks, scaleTrack } from "../preparation.js";
import type { TrainingPlan } from "./options.js";
import { drawPartners, PARTNERS } from "./partners.js";
import type { TrainingSet } from "./training-set.js";
import { fitVariation } from "./variation.js";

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
  if (!partial && [recipe.trim, recipe.blend, recipe.jitter, recipe.distortion].every((amount) => amount === 0)) {
    return (track, inputs, at) => inputs.set(set.inputs.subarray(track * size, (track + 1) * size), at);
  }
  const fineSize = 2 * (FINENESS * (points - 1) + 1);
  const fine = prepareTracks(tracks, { ...set.preparation, points: fineSize / 2 });
  const { trim, jitter } = fitVariation(set, recipe);
  const partners = recipe.blend > 0 ? drawPartners(set, random) : undefined;
  const partnerXy = new Float64Array(size);
  const fineOf = (track: number): Float32Array => fine.subarray(track * fineSize, (track + 1) * fineSize);
  const places = new Float64Array(points);
  const xy = new Float64Array(size);
  return (track, inputs, at) => {
    const [from, to] = partial && random.uniform() < CROP_SHARE ? cropSpan(random) : trimSpan(random, trim);
    const pace = recipe.distortion > 0 ? unevenPace(recipe.distortion, random) : undefined;
    for (let i = 0; i < points; i++) places[i] = from + (to - from) * (pace?.(i / (points - 1)) ?? i / (points - 1));
    pointsAt(fineOf(track), places, xy);
    if (partners) {
      pointsAt(fineOf(partners[track * PARTNERS + random.integer(PARTNERS)]), places, partnerXy);
      const share = recipe.blend * random.uniform();
      for (let i = 0; i < size; i++) xy[i] += share * (partnerXy[i] - xy[i]);
    }
    if (jitter > 0) shake(xy, jitter, random);
    if (recipe.distortion > 0) distort(xy, recipe.distortion, random);
    if (set.preparation.scaling === "track") scaleTrack(xy, set.preparation, inputs, at);
    else inputs.set(xy, at);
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

/** Moves the whole track, and each point by as much again. */
function shake(xy: Float64Array, amount: number, random: Random): void {
  const shift = [random.normal(), random.normal()];
  for (let i = 0; i < xy.length; i++) xy[i] += amount * (shift[i % 2] + random.normal());
}

function distort(xy: Float64Array, amount: number, random: Random): void {
  const [a, b, c, d] = [1, 0, 0, 1].map((identity) => identity + amount * random.normal());
  for (let i = 0; i < xy.length; i += 2) {
    const x = xy[i];
    xy[i] = a * x + b * xy[i + 1];
    xy[i + 1] = c * x + d * xy[i + 1];
  }
}
