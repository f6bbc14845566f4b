import type { LayersModel } from "@tensorflow/tfjs-layers";
import type { Model, NetworkSummary } from "@trajnet/engine";
import { asTrajNet, type LearnerSetup, plannedNetwork, startingWeights, variantOf } from "@trajnet/engine/backend";
import { InputError } from "@trajnet/preprocess";
import { setWeights } from "../weights.js";
import { buildCnn, describeCnn } from "./cnn.js";
import { buildLstm, buildRnn } from "./recurrent.js";
import { type BuildOptions, drawSeed } from "./stack.js";
import { trajNetLayers } from "./trajnet.js";

/** A network on tfjs, with the description that its model file holds. */
export interface BuiltNetwork {
  readonly network: NetworkSummary;
  readonly layersModel: LayersModel;
}

const BASELINES = new Map<string, (options: BuildOptions) => LayersModel>([
  ["rnn", buildRnn],
  ["lstm", buildLstm],
  ["cnn", buildCnn],
]);

function buildBaseline(name: string, options: BuildOptions): LayersModel {
  const build = BASELINES.get(name);
  if (build) return build(options);
  const known = "trajnet-d, trajnet-a, trajnet-m, trajnet-f, rnn, lstm or cnn";
  throw new InputError(`network is ${JSON.stringify(name)}, where ${known} was expected.`);
}

/** The network that a training plan names, with its initial weights. */
export function buildUntrained({ plan, set, random }: LearnerSetup): BuiltNetwork {
  const summary = { name: plan.network, points: plan.points, classes: set.labels.length };
  const variant = variantOf(plan.network);
  if (variant) {
    const network = plannedNetwork(plan, { variant, classes: summary.classes });
    const layersModel = trajNetLayers(network);
    setWeights(layersModel, startingWeights(network, plan, random));
    return { network, layersModel };
  }
  return {
    network: plan.network === "cnn" ? describeCnn(summary, set.inputs) : summary,
    layersModel: buildBaseline(plan.network, { ...summary, seed: drawSeed(random) }),
  };
}

/**
 * A trained model as a tfjs model with the same weights, whichever backend trained it. The caller disposes of it.
 *
 * @example
 * toLayersModel(classifier.model).summary();
 */
export function toLayersModel(model: Model<NetworkSummary>): LayersModel {
  const { network, tensors } = model;
  const built = variantOf(network.name)
    ? trajNetLayers(asTrajNet(model).network)
    : buildBaseline(network.name, network);
  try {
    setWeights(built, tensors);
    return built;
  } catch (error) {
    built.dispose();
    throw error;
  }
}
