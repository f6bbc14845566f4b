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
  /** Whether batch norm uses its moving statistics, and leaves them as they are. */
  readonly frozen?: boolean;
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
  const arrange = recipe.stratified ? stratifier(set, random) : () => undefined;
  let next = 0;
  return () => {
    targets.fill(recipe.labelSmoothing / classCount);
    for (let row = 0; row < batchSize; row++) {
      if (next === 0) arrange(random.shuffle(order));
      draw(order[next], inputs, row * 2 * points);
      targets[row * classCount + set.classes[order[next]]] += 1 - recipe.labelSmoothing;
      next = (next + 1) % order.length;
    }
    return { inputs, targets };
  };
}

/** Spreads each class's tracks evenly along a shuffled order, in place. */
function stratifier({ classes, labels }: TrainingSet, random: Random): (order: Int32Array) => void {
  const sizes = new Float64Array(labels.length);
  for (const index of classes) sizes[index]++;
  const places = new Float64Array(classes.length);
  return (order) => {
    const taken = sizes.map(random.uniform);
    for (const track of order) places[track] = taken[classes[track]]++ / sizes[classes[track]];
    order.sort((a, b) => places[a] - places[b]);
  };
}
