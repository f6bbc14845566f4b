import { fitScaling, InputError, type Trajectory } from "@trajnet/preprocess";
import { CLASSES_RANGE } from "../network.js";
import { type Preparation, sampleTrack, scaleTrack } from "../preparation.js";
import type { TrainingPlan } from "./options.js";

/** Labelled tracks, ready to learn from. */
export interface TrainingSet {
  readonly labels: readonly string[];
  /** Each track's index in `labels`. */
  readonly classes: Int32Array;
  readonly preparation: Preparation;
  /** The whole tracks, prepared: [tracks, points, 2]. */
  readonly inputs: Float32Array;
}

export function buildTrainingSet(tracks: readonly Trajectory[], plan: TrainingPlan): TrainingSet {
  const labels = labelsOf(tracks);
  const indexOf = new Map(labels.map((label, index) => [label, index]));
  const space = tracks.find((track) => track.space)?.space;
  const sampling = { points: plan.points, collapseStops: plan.recipe.collapseStops, space };

  const size = 2 * plan.points;
  const sampled = new Float64Array(tracks.length * size);
  const pointsOf = (i: number): Float64Array => sampled.subarray(i * size, (i + 1) * size);
  for (let i = 0; i < tracks.length; i++) sampleTrack(tracks[i], sampling, pointsOf(i));
  const preparation: Preparation = { ...sampling, scaling: plan.scale === "track" ? "track" : fitScaling(sampled) };
  const inputs = new Float32Array(sampled.length);
  for (let i = 0; i < tracks.length; i++) scaleTrack(pointsOf(i), preparation, inputs, i * size);

  const classes = Int32Array.from(tracks, ({ label }) => indexOf.get(String(label)) as number);
  return { labels, classes, preparation, inputs };
}

/**
 * The classes of a training set, with "2" before "10". Throws an `InputError` if the tracks cannot be trained on.
 *
 * @example
 * labelsOf(tracks); // ["left", "right", "through"]
 */
export function labelsOf(tracks: readonly Trajectory[]): string[] {
  const unlabelled = tracks.filter(({ label }) => (label ?? "") === "");
  if (unlabelled.length === tracks.length) {
    throw new InputError(`None of the ${tracks.length} tracks has a label, and training needs labelled tracks.`);
  }
  if (unlabelled.length > 0) {
    const share = `${unlabelled.length} of the ${tracks.length} tracks`;
    throw new InputError(`${share} have no label (the first is "${unlabelled[0].id}"); label them or leave them out.`);
  }
  const labels = [...new Set(tracks.map(({ label }) => String(label)))];
  if (labels.length === 1) {
    throw new InputError(`Every track has the label "${labels[0]}", and training needs at least two classes.`);
  }
  if (labels.length > CLASSES_RANGE.most) {
    throw new InputError(`The tracks have ${labels.length} different labels, and the limit is ${CLASSES_RANGE.most}.`);
  }
  // Not Intl.Collator: its order depends on the runtime's ICU, and the model's bytes must not.
  const key = (label: string): string => `${label.replace(/\d+/g, (digits) => digits.padStart(20, "0"))}\0${label}`;
  return labels.sort((a, b) => (key(a) < key(b) ? -1 : 1));
}
