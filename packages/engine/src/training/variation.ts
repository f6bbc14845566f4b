import { Neighbours } from "./neighbours.js";
import type { Recipe } from "./recipes.js";
import type { TrainingSet } from "./training-set.js";

/** How much a training set's tracks are varied. */
export interface Variation {
  /** The most that is cut from each end, as a share of a track's length. */
  readonly trim: number;
  /** A standard deviation, in scaled coordinates. */
  readonly jitter: number;
}

/**
 * The scatter of the lengths within a class, as a share of their mean. A lane's width alone gives the first, and a
 * tracker that picks vehicles up and loses them at varying places gives the second, or more.
 */
const LENGTH_SCATTER = { lane: 0.02, tracker: 0.055 };
/** Where classes lie far apart, more would only hide the shape of each track. */
const MAX_JITTER = 0.1;

/**
 * Trimming mimics ragged ends. Where a set has none, it would only blur where each class begins, so the tracks are
 * shaken instead: seen unchanged in every epoch, they would be learnt by heart.
 */
export function fitVariation(set: TrainingSet, recipe: Recipe): Variation {
  const { lane, tracker } = LENGTH_SCATTER;
  const ragged = Math.min(1, Math.max(0, (lengthScatter(set) - lane) / (tracker - lane)));
  const shaken = (1 - ragged) * recipe.jitter;
  return { trim: ragged * recipe.trim, jitter: shaken > 0 ? Math.min(MAX_JITTER, shaken * narrowestGap(set)) : 0 };
}

function lengthScatter({ inputs, classes, labels, preparation }: TrainingSet): number {
  const size = 2 * preparation.points;
  const lengths = labels.map((): number[] => []);
  for (const [track, index] of classes.entries()) {
    let length = 0;
    for (let i = track * size + 2; i < (track + 1) * size; i += 2) {
      length += Math.sqrt((inputs[i] - inputs[i - 2]) ** 2 + (inputs[i + 1] - inputs[i - 1]) ** 2);
    }
    lengths[index].push(length);
  }
  return mean(lengths.map(relativeScatter));
}

/** For the class nearest to another, the median distance from one of its tracks to any other class's. */
function narrowestGap(set: TrainingSet): number {
  const size = 2 * set.preparation.points;
  const neighbours = new Neighbours(set);
  const medians = neighbours.sampled.map((tracks, index) => {
    const gapOf = (track: number) =>
      neighbours.gapToOthers(set.inputs.subarray(track * size, (track + 1) * size), index);
    return Float64Array.from(tracks, gapOf).sort()[tracks.length >> 1];
  });
  return Math.sqrt(Math.min(...medians) / set.preparation.points);
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function relativeScatter(values: readonly number[]): number {
  const middle = mean(values);
  return middle > 0 ? Math.sqrt(mean(values.map((value) => (value - middle) ** 2))) / middle : 0;
}
