import { InputError, type Random, seededRandom, type Trajectory } from "@trajnet/preprocess";
import type { Model } from "../model/model.js";
import type { NetworkSummary } from "../network.js";
import { fitNovelty } from "../novelty/novelty.js";
import { countInputs, prepareTracks } from "../preparation.js";
import type { Tensors } from "../weights.js";
import { augmenter } from "./augment.js";
import { type Batch, batchSource } from "./batches.js";
import { planTraining, type TrainingPlan, type TrainOptions } from "./options.js";
import { buildTrainingSet, type TrainingSet } from "./training-set.js";

/** A network being trained, on any backend. */
export interface Learner<Description extends NetworkSummary> {
  /** Goes into the model file as JSON. */
  readonly network: Description;
  /** One Adam update on the batch's mean cross entropy, which it returns. The batch's arrays are reused afterwards. */
  step(batch: Batch, learningRate: number): number | Promise<number>;
  predict(inputs: Float32Array, count: number): Float32Array | Promise<Float32Array>;
  weights(): Tensors | Promise<Tensors>;
  /** Called when training ends, however it ends. */
  dispose?(): void;
}

/** What a learner is made from. All its randomness must come from `random`. */
export interface LearnerSetup {
  readonly plan: TrainingPlan;
  readonly set: TrainingSet;
  readonly random: Random;
}

/** Long enough to cost nothing, and short enough that a page stays alive and Ctrl-C is prompt. */
const BUSY_MILLISECONDS = 50;

/**
 * The training loop that every backend shares: options, preparation, batches, the schedule, progress and stopping.
 *
 * @example
 * const model = await trainModel(tracks, { epochs: 10 }, ({ plan, set, random }) => myLearner(plan, set, random));
 */
export async function trainModel<Description extends NetworkSummary>(
  tracks: readonly Trajectory[],
  options: TrainOptions,
  createLearner: (setup: LearnerSetup) => Learner<Description> | Promise<Learner<Description>>,
): Promise<Model<Description>> {
  options.signal?.throwIfAborted();
  if (tracks.length === 0) throw new InputError("There are no tracks to train on.");
  const plan = planTraining(options, tracks.length);
  const set = buildTrainingSet(tracks, plan);
  const random = seededRandom(plan.seed);
  const nextBatch = batchSource(tracks, set, plan, seededRandom(random.integer(2 ** 32)));
  const learner = await createLearner({ plan, set, random });
  try {
    await runSteps(learner, nextBatch, { plan, set }, options);
    const { labels, preparation } = set;
    const tensors = { ...(await learner.weights()), ...learnNormal(tracks, set, plan) };
    return { network: learner.network, labels, preparation, tensors };
  } finally {
    learner.dispose?.();
  }
}

/** With `partial`, crops are as normal as whole tracks. The recipe's distortions never are. */
function learnNormal(tracks: readonly Trajectory[], set: TrainingSet, plan: TrainingPlan): Tensors {
  const random = seededRandom(plan.seed);
  const recipe = { ...plan.recipe, trim: 0, jitter: 0, distortion: 0, blend: 0 };
  const draw = augmenter(tracks, set, { ...plan, recipe }, random);
  return fitNovelty({ points: plan.points, classes: set.classes, draw, varied: plan.partial }, random);
}

async function runSteps(
  learner: Learner<NetworkSummary>,
  nextBatch: () => Batch,
  { plan, set }: Omit<LearnerSetup, "random">,
  { onStep, onProgress, signal }: TrainOptions,
): Promise<void> {
  const { epochs, stepsPerEpoch, recipe } = plan;
  const steps = epochs * stepsPerEpoch;
  const current = {
    labels: set.labels,
    prepare: (tracks: readonly Trajectory[]) => prepareTracks(tracks, set.preparation),
    predict: async (inputs: Float32Array) => learner.predict(inputs, countInputs(inputs, plan.points)),
  };
  let rested = performance.now();
  for (let step = 1; step <= steps; step++) {
    const batch = { ...nextBatch(), frozen: step > recipe.statisticsSteps(steps) };
    const loss = await learner.step(batch, recipe.learningRate((step - 0.5) / steps));
    const epoch = Math.ceil(step / stepsPerEpoch);
    await onStep?.({ step, steps, epoch, epochs, loss, ...current });
    const tired = performance.now() - rested > BUSY_MILLISECONDS;
    if (tired || step === steps) {
      const detail = `epoch ${epoch} of ${epochs}, loss ${loss.toFixed(3)}`;
      onProgress?.({ task: "training", done: step, total: steps, detail });
    }
    if (tired) {
      await letEventsRun();
      rested = performance.now();
    }
    signal?.throwIfAborted();
  }
}

/** A message, since a timer waits a millisecond, and a whole second in a browser's hidden tab. */
function letEventsRun(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
