import { input, type LayersModel, layers, model, type SymbolicTensor } from "@tensorflow/tfjs-layers";
import type { Network, Variant } from "@trajnet/engine";
import {
  BATCH_NORM,
  type DenseLayer,
  describeNetwork,
  type HiddenLayer,
  initialWeights,
  layersOf,
} from "@trajnet/engine/backend";
import { seededRandom } from "@trajnet/preprocess";
import { STEPS_LAYER, setWeights, writeVariable } from "../weights.js";
import { type BuildOptions, through } from "./stack.js";

const POOLING: Record<Network["pooling"], (options: { name: string }) => layers.Layer> = {
  average: layers.globalAveragePooling1d,
  maximum: layers.globalMaxPooling1d,
  flatten: layers.flatten,
};

/** [this point or the next, input axis, output axis] */
const DIFFERENCE = Float32Array.of(-1, 0, 0, -1, 1, 0, 0, 1);

/**
 * Builds a TrajNet from the engine's description of it, with stock layers only. It takes [tracks, points, 2].
 *
 * @example
 * buildTrajNet({ variant: "A", classes: 19, points: 16 }).countParams(); // 112931
 */
export function buildTrajNet(options: BuildOptions & { readonly variant: Variant }): LayersModel {
  const { variant, classes, points = 16, seed = 1 } = options;
  const network = describeNetwork({ variant, classes, points });
  const built = trajNetLayers(network);
  setWeights(built, initialWeights(network, seededRandom(seed)));
  return built;
}

/** The layers of any described TrajNet, with no useful weights yet. */
export function trajNetLayers(network: Network): LayersModel {
  const { point, steps, head, output } = layersOf(network);
  const points = input({ name: "points", shape: [network.points, 2] });
  const pooled = through(points, [...point.flatMap(hidden), POOLING[network.pooling]({ name: "pooling" })]);
  const features = steps
    ? (layers
        .concatenate({ name: "features" })
        .apply([pooled, through(stepsOf(points), [norm(steps)])]) as SymbolicTensor)
    : pooled;
  const dropout = ({ name }: HiddenLayer): layers.Layer =>
    layers.dropout({ name: `${name}_dropout`, rate: network.dropout });
  const outputs = through(features, [
    ...head.flatMap((layer) => [...hidden(layer), dropout(layer)]),
    dense(output, "softmax"),
  ]);
  return model({ name: network.name, inputs: points, outputs });
}

/** A dense layer serves the point stage too: the wasm backend cannot train a convolution by itself. */
const dense = ({ name, units }: DenseLayer, activation?: "softmax"): layers.Layer =>
  layers.dense({ name, units, activation, kernelInitializer: "zeros" });

const norm = ({ name }: { name: string }): layers.Layer => layers.batchNormalization({ name, ...BATCH_NORM });

const hidden = (layer: HiddenLayer): layers.Layer[] => [
  dense(layer),
  norm(layer.norm),
  layers.reLU({ name: `${layer.name}_relu` }),
];

function stepsOf(points: SymbolicTensor): SymbolicTensor {
  const difference = layers.conv1d({ name: STEPS_LAYER, filters: 2, kernelSize: 2, useBias: false, trainable: false });
  const steps = through(points, [difference, layers.flatten({ name: "steps_flatten" })]);
  writeVariable(difference.weights[0], DIFFERENCE);
  return steps;
}
