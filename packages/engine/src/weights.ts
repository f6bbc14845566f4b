import type { Random } from "@trajnet/preprocess";
import { BATCH_NORM, type DenseLayer, type HiddenLayer, layersOf, type Network, type NormLayer } from "./network.js";

/** Numbers in row-major order. */
export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

/** Tensors by name, such as `point1/kernel`. */
export type Tensors = Readonly<Record<string, Tensor>>;

/** A dense layer with its batch norm folded in: `kernel` is [inputs, units]. */
export interface FoldedLayer extends DenseLayer {
  readonly kernel: Float32Array;
  readonly bias: Float32Array;
}

/** A network as it runs once trained. ReLU follows every layer but the head's last, which is the output. */
export interface FoldedNetwork {
  readonly point: readonly FoldedLayer[];
  /** Its first layer takes the pooled vector and then, where the network has them, the plain steps. */
  readonly head: readonly FoldedLayer[];
}

/**
 * The name and shape of each of a network's tensors.
 *
 * @example
 * weightShapes(describeNetwork({ variant: "A", classes: 19, points: 16 }))["point1/kernel"]; // [2, 16]
 */
export function weightShapes(network: Network): Record<string, number[]> {
  const { point, steps, head, output } = layersOf(network);
  const dense = ({ name, inputs, units }: DenseLayer): [string, number[]][] => [
    [`${name}/kernel`, [inputs, units]],
    [`${name}/bias`, [units]],
  ];
  const norm = ({ name, units }: NormLayer): [string, number[]][] =>
    ["gamma", "beta", "moving_mean", "moving_variance"].map((part) => [`${name}/${part}`, [units]]);
  const hidden = (layer: HiddenLayer): [string, number[]][] => [...dense(layer), ...norm(layer.norm)];
  return Object.fromEntries([
    ...point.flatMap(hidden),
    ...(steps ? norm(steps) : []),
    ...head.flatMap(hidden),
    ...dense(output),
  ]);
}

/**
 * Weights to start training from: Glorot's uniform kernels, and batch norms that change nothing.
 *
 * @example
 * initialWeights(describeNetwork({ variant: "D", classes: 4, points: 16 }), seededRandom(1));
 */
export function initialWeights(network: Network, random: Random): Tensors {
  const tensors = Object.entries(weightShapes(network)).map(([name, shape]): [string, Tensor] => {
    const values = new Float32Array(sizeOf(shape));
    if (name.endsWith("/kernel")) {
      const limit = Math.sqrt(6 / (shape[0] + shape[1]));
      for (let i = 0; i < values.length; i++) values[i] = (2 * random.uniform() - 1) * limit;
    } else if (name.endsWith("/gamma") || name.endsWith("/moving_variance")) values.fill(1);
    return [name, { shape, values }];
  });
  return Object.fromEntries(tensors);
}

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

/**
 * Folds each batch norm into the dense layer beside it, which leaves only matrix products to run.
 *
 * @example
 * foldWeights(classifier.model.network, classifier.model.tensors).point[0].kernel;
 */
export function foldWeights(network: Network, tensors: Tensors): FoldedNetwork {
  const { point, pooled, steps, head, output } = layersOf(network);
  const copy = ({ name, inputs, units }: DenseLayer): FoldedLayer => {
    const [kernel, bias] = ["kernel", "bias"].map((part) => tensors[`${name}/${part}`].values.slice());
    return { name, inputs, units, kernel, bias };
  };
  const fold = (layer: HiddenLayer): FoldedLayer => scaleOutputs(copy(layer), affineOf(layer.norm, tensors));
  const folded = { point: point.map(fold), head: [...head.map(fold), copy(output)] };
  if (steps) scaleInputs(folded.head[0], pooled, affineOf(steps, tensors));
  return folded;
}

interface Affine {
  readonly scale: Float64Array;
  readonly shift: Float64Array;
}

function affineOf({ name }: NormLayer, tensors: Tensors): Affine {
  const part = (suffix: string): Float32Array => tensors[`${name}/${suffix}`].values;
  const [gamma, beta, mean, variance] = ["gamma", "beta", "moving_mean", "moving_variance"].map(part);
  const scale = new Float64Array(gamma).map((value, j) => value / Math.sqrt(variance[j] + BATCH_NORM.epsilon));
  return { scale, shift: scale.map((value, j) => beta[j] - value * mean[j]) };
}

function scaleOutputs(layer: FoldedLayer, { scale, shift }: Affine): FoldedLayer {
  const { kernel, bias, units } = layer;
  for (let row = 0; row < kernel.length; row += units) {
    for (let j = 0; j < units; j++) kernel[row + j] *= scale[j];
  }
  for (let j = 0; j < units; j++) bias[j] = bias[j] * scale[j] + shift[j];
  return layer;
}

function scaleInputs({ kernel, bias, units }: FoldedLayer, firstInput: number, { scale, shift }: Affine): void {
  for (let k = 0; k < scale.length; k++) {
    const row = (firstInput + k) * units;
    for (let j = 0; j < units; j++) {
      bias[j] += shift[k] * kernel[row + j];
      kernel[row + j] *= scale[k];
    }
  }
}
