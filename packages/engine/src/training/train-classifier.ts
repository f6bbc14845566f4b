import { InputError, type Trajectory } from "@trajnet/preprocess";
import { type Classifier, loadClassifier } from "../classifier.js";
import type { Model } from "../model/model.js";
import { variantOf } from "../network.js";
import { engineLearner } from "./learner.js";
import { trainModel } from "./loop.js";
import { plannedNetwork, type TrainOptions } from "./options.js";
import { orderUnits } from "./order-units.js";
import { startingWeights } from "./starting-weights.js";

/**
 * Trains a TrajNet on labelled tracks, on the calling thread. It pauses often enough for a page or server to stay alive.
 *
 * @example
 * const classifier = await trainClassifier(tracks, { seed: 1 });
 * classifier.classify(unseen).label;
 */
export async function trainClassifier(tracks: readonly Trajectory[], options: TrainOptions = {}): Promise<Classifier> {
  return loadClassifier(await trainTrajNet(tracks, options));
}

export function trainTrajNet(tracks: readonly Trajectory[], options: TrainOptions): Promise<Model> {
  return trainModel(tracks, options, async ({ plan, set, random }) => {
    const variant = variantOf(plan.network);
    if (variant === undefined) {
      throw new InputError(
        `The engine trains trajnet-d, trajnet-a, trajnet-m and trajnet-f, not "${plan.network}"; rnn, lstm and cnn are in @trajnet/models.`,
      );
    }
    const network = plannedNetwork(plan, { variant, classes: set.labels.length });
    const learner = await engineLearner(network, startingWeights(network, plan, random), {
      batchSize: plan.batchSize,
      random,
    });
    return { ...learner, weights: () => orderUnits(network, learner.weights(), set.inputs) };
  });
}
