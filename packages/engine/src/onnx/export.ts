import { InputError } from "@trajnet/preprocess";
import { asTrajNet } from "../model/check-model.js";
import type { Model } from "../model/model.js";
import { type Network, type NetworkSummary, variantOf } from "../network.js";
import { type FoldedLayer, foldWeights } from "../weights.js";
import { Graph } from "./graph.js";
import { modelMessage, valueMessage } from "./messages.js";

// A batch runs as one image, [1, channels, tracks, points], and a dense layer as a 1×1 convolution over it. ONNX Runtime
// fuses that with its bias and ReLU in a blocked layout, and runs it about a third faster than Gemm.
const CHANNELS_FIRST = { perm: [0, 3, 1, 2] };
const CHANNELS_LAST = { perm: [0, 2, 3, 1] };

/**
 * Writes a TrajNet as an ONNX file. Its input `points` is what `prepare` returns, [tracks, points, 2], and its output
 * `probabilities` is [tracks, classes]. The metadata holds `labels`, `preparation` and `network`, each as JSON.
 *
 * @example
 * await writeFile("model.onnx", toOnnx(classifier.model));
 */
export function toOnnx(model: Model<NetworkSummary>): Uint8Array {
  if (variantOf(model.network.name) === undefined) {
    throw new InputError(
      `Only a TrajNet exports to ONNX, and this model is ${JSON.stringify(model.network.name)}: export it for tfjs.`,
    );
  }
  const { network, labels, preparation, tensors } = asTrajNet(model);
  const { point, head } = foldWeights(network, tensors);
  const graph = new Graph();
  const image = graph.add("Transpose", [graph.reshape("points", [1, -1, network.points, 2])], CHANNELS_FIRST);
  const features = point.reduce((input, layer) => graph.add("Relu", [convolve(graph, input, layer)]), image);
  const logits = addHead(graph, pool(graph, features, network), head, network);
  graph.add("Softmax", [logits], { axis: 1 }, "probabilities");
  return modelMessage({
    name: network.name,
    nodes: graph.nodes,
    constants: graph.constants,
    input: valueMessage("points", ["tracks", network.points, 2]),
    output: valueMessage("probabilities", ["tracks", network.classes]),
    metadata: {
      labels: JSON.stringify(labels),
      preparation: JSON.stringify(preparation),
      network: JSON.stringify(network),
    },
  });
}

function pool(graph: Graph, features: string, { pooling, points }: Network): string {
  if (pooling === "flatten") return features;
  const operator = { average: "AveragePool", maximum: "MaxPool" }[pooling];
  return graph.add(operator, [features], { kernel_shape: [1, points] });
}

/** The hidden layers stay in the image's layout, unless something has to be flattened or joined first. */
function addHead(graph: Graph, pooled: string, head: readonly FoldedLayer[], network: Network): string {
  const hidden = (input: string, dense: typeof multiply): string =>
    head.slice(0, -1).reduce((value, layer) => graph.add("Relu", [dense(graph, value, layer)]), input);
  const rowsOf = (image: string, width: number): string =>
    graph.reshape(graph.add("Transpose", [image], CHANNELS_LAST), [-1, width]);
  const output = head[head.length - 1];
  if (!network.steps && network.pooling !== "flatten") {
    return multiply(graph, rowsOf(hidden(pooled, convolve), output.inputs), output);
  }
  const rows = rowsOf(pooled, head[0].inputs - (network.steps ? 2 * (network.points - 1) : 0));
  const joined = network.steps ? graph.add("Concat", [rows, addSteps(graph, network)], { axis: 1 }) : rows;
  return multiply(graph, hidden(joined, multiply), output);
}

function addSteps(graph: Graph, { points }: Network): string {
  const flat = graph.reshape("points", [-1, 2 * points]);
  const slice = (start: number, end: number): string =>
    graph.add("Slice", [flat, graph.integers([start]), graph.integers([end]), graph.integers([1])]);
  return graph.add("Sub", [slice(2, 2 * points), slice(0, 2 * points - 2)]);
}

function multiply(graph: Graph, rows: string, { name, inputs, units, kernel, bias }: FoldedLayer): string {
  const weights = [
    graph.floats(`${name}/kernel`, [inputs, units], kernel),
    graph.floats(`${name}/bias`, [units], bias),
  ];
  return graph.add("Gemm", [rows, ...weights]);
}

function convolve(graph: Graph, image: string, { name, inputs, units, kernel, bias }: FoldedLayer): string {
  const transposed = kernel.map((_, i) => kernel[(i % inputs) * units + Math.floor(i / inputs)]);
  const filters = graph.floats(`${name}/kernel`, [units, inputs, 1, 1], transposed);
  return graph.add("Conv", [image, filters, graph.floats(`${name}/bias`, [units], bias)], { kernel_shape: [1, 1] });
}
