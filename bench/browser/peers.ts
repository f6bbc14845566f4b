// Each peer gets the network in two forms, and is timed at the quicker: as TrajNet exports it, and as plain matrix
// products with batch norm folded in.
import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import type { Model } from "@trajnet/engine";
import { type FoldedLayer, foldWeights } from "@trajnet/engine/backend";
import { toOnnx } from "@trajnet/engine/onnx";
import { toLayersModel } from "@trajnet/models";
import * as ort from "onnxruntime-web/wasm";
import { Graph } from "../../packages/engine/src/onnx/graph.js";
import { modelMessage, valueMessage } from "../../packages/engine/src/onnx/messages.js";

export type Predict = (inputs: Float32Array) => ArrayLike<number> | Promise<ArrayLike<number>>;

ort.env.wasm.numThreads = 1;
setThreadsCount(1);
setWasmPaths("/");

export async function onnxRuntimeWeb(model: Model): Promise<Record<string, Predict>> {
  const { points } = model.network;
  const open = async (file: Uint8Array): Promise<Predict> => {
    const session = await ort.InferenceSession.create(file);
    return async (inputs) => {
      const tensor = new ort.Tensor(inputs, [inputs.length / (2 * points), points, 2]);
      return (await session.run({ points: tensor })).probabilities.data as Float32Array;
    };
  };
  return { "as exported": await open(toOnnx(model)), Gemm: await open(gemmGraph(model)) };
}

/** For a network that pools by the average. */
function gemmGraph({ network, tensors }: Model): Uint8Array {
  const { name, points, classes, steps } = network;
  const { point, head } = foldWeights(network, tensors);
  const graph = new Graph();
  const dense = (rows: string, { name, inputs, units, kernel, bias }: FoldedLayer): string =>
    graph.add("Gemm", [
      rows,
      graph.floats(`${name}/w`, [inputs, units], kernel),
      graph.floats(`${name}/b`, [units], bias),
    ]);
  const hidden = (rows: string, layer: FoldedLayer): string => graph.add("Relu", [dense(rows, layer)]);
  const slice = (start: number, end: number): string =>
    graph.add("Slice", [graph.reshape("points", [-1, 2 * points]), ...[start, end, 1].map((n) => graph.integers([n]))]);

  const features = point.reduce(hidden, graph.reshape("points", [-1, 2]));
  const byTrack = graph.reshape(features, [-1, points, point[point.length - 1].units]);
  let pooled = graph.add("ReduceMean", [byTrack], { axes: [1], keepdims: 0 });
  if (steps)
    pooled = graph.add("Concat", [pooled, graph.add("Sub", [slice(2, 2 * points), slice(0, -2)])], { axis: 1 });
  graph.add("Softmax", [dense(head.slice(0, -1).reduce(hidden, pooled), head[head.length - 1])], {}, "probabilities");
  const [input, output] = [valueMessage("points", ["n", points, 2]), valueMessage("probabilities", ["n", classes])];
  return modelMessage({ name, nodes: graph.nodes, constants: graph.constants, input, output, metadata: {} });
}

export async function tfjsWasm(model: Model): Promise<Record<string, Predict>> {
  if (!(await tf.setBackend("wasm"))) throw new Error("tfjs's wasm backend did not start.");
  const { points } = model.network;
  const layers = toLayersModel(model);
  const running =
    (network: (batch: tf.Tensor) => tf.Tensor): Predict =>
    (inputs) =>
      tf.tidy(() => network(tf.tensor(inputs, [inputs.length / (2 * points), points, 2])).dataSync());
  return {
    layers: running((batch) => layers.predictOnBatch(batch) as tf.Tensor),
    fused: running(fusedProducts(model)),
  };
}

/** For a network that pools by the average. */
function fusedProducts({ network, tensors }: Model): (batch: tf.Tensor) => tf.Tensor {
  const { points, steps } = network;
  const { point, head } = foldWeights(network, tensors);
  const stack = (layers: readonly FoldedLayer[]): ((rows: tf.Tensor) => tf.Tensor) => {
    const products = layers.map((layer) => ({
      b: tf.tensor(layer.kernel, [layer.inputs, layer.units]),
      bias: tf.tensor(layer.bias),
      activation: layer === head[head.length - 1] ? ("linear" as const) : ("relu" as const),
    }));
    return (rows) => products.reduce((a, product) => tf.fused.matMul({ a, ...product }), rows);
  };
  const [pointStage, headStage] = [stack(point), stack(head)];
  return (batch) => {
    const [tracks] = batch.shape;
    const features = tf.reshape(pointStage(tf.reshape(batch, [-1, 2])), [tracks, points, 1, -1]);
    const pooled = tf.reshape(tf.avgPool(features as tf.Tensor4D, [points, 1], 1, "valid"), [tracks, -1]);
    if (!steps) return tf.softmax(headStage(pooled));
    const from = (start: number): tf.Tensor =>
      tf.slice(tf.reshape(batch, [tracks, -1]), [0, start], [-1, 2 * points - 2]);
    return tf.softmax(headStage(tf.concat([pooled, tf.sub(from(2), from(0))], 1)));
  };
}
