import type { Random, Trajectory } from "@trajnet/preprocess";
import { augmenter } from "./augment.js";
import type { TrainingPlan } from "./options.js";
import type { TrainingSet } from "./training-set.js";

/** The tracks of one step. Every batch has the plan's `batchSize`. */
export interface Batch {
  /** [batchSize, points, 2] */
  readonly inputs: Float32Array;
  /** The wanted probabilities, [batchSize, classes]. */
  readonly targets: Float32Array;
}

/** Draws batches from one shuffled pass after another, so that none is too small for batch norm. */
export function batchSource(
  tracks: readonly Trajectory[],
  set: TrainingSet,
  plan: TrainingPlan,
  random: Random,
): () => Batch {
  const { batchSize, points, recipe } = plan;
  const classCount = set.labels.length;
  const inputs = new Float32Array(batchSize * 2 * points);
  const targets = new Float32Array(batchSize * classCount);
  const draw = augmenter(tracks, set, plan, random);
  const order = set.classes.map((_, index) => index);
  let next = 0;
  return () => {
    targets.fill(recipe.labelSmoothing / classCount);
    for (let row = 0; row < batchSize; row++) {
      if (next === 0) random.shuffle(order);
      draw(order[next], inputs, row * 2 * points);
      targets[row * classCount + set.classes[order[next]]] += 1 - recipe.labelSmoothing;
      next = (next + 1) % order.length;
    }
    return { inputs, targets };
  };
}
