import {
  add,
  dispose,
  div,
  log,
  mul,
  type NamedTensorMap,
  type Scalar,
  sum,
  type Tensor,
  tensor,
  tidy,
  type Variable,
  variableGrads,
} from "@tensorflow/tfjs-core";
import type { layers } from "@tensorflow/tfjs-layers";
import type { Batch } from "@trajnet/engine/backend";
import type { BuiltNetwork } from "../networks/by-name.js";
import { batchesOf, type Encoded, encode, toTensor } from "../predict.js";
import { withTrainingKernels } from "./wasm-kernels.js";

/** A loss, and its gradients under tfjs's names for the variables. */
type Gradients = { value: Scalar; grads: NamedTensorMap };

/** Keeps the logarithm finite. Clipping, as tfjs's own loss does, would stop the gradient of a confident mistake. */
const LEAST_PROBABILITY = 1e-30;

/** The most points in a part of a batch. An LSTM's backward pass holds over 100 kB for each, and wasm has 4 GB. */
const PART_POINTS = 8192;

/** A batch's mean cross entropy and its gradients. Unless the batch is frozen, it also moves batch norm's statistics. */
export function lossAndGradients(built: BuiltNetwork, { inputs, targets, frozen }: Batch): Gradients {
  const { network, layersModel } = built;
  const variables = layersModel.trainableWeights.map((weight) => weight.read() as Variable);
  const norms = layersModel.layers.filter((layer) => layer.getClassName() === "BatchNormalization");
  const count = targets.length / network.classes;
  let targetsUsed = 0;
  const lossOf = (part: Encoded): Scalar => {
    const probabilities = withFrozen(
      frozen ? norms : [],
      () => layersModel.apply(toTensor(layersModel, part), { training: true }) as Tensor,
    );
    const wanted = tensor(targets.slice(targetsUsed, targetsUsed + probabilities.size), probabilities.shape);
    targetsUsed += probabilities.size;
    return div(sum(mul(wanted, log(add(probabilities, LEAST_PROBABILITY)))), -count);
  };

  // Only batch norm ties a batch's tracks together. Without it, small parts add up to the same gradient.
  const isTied = norms.length > 0;
  return tidy(() => {
    let total: Gradients | undefined;
    for (const part of isTied ? [encode(built, inputs)] : batchesOf(built, inputs, PART_POINTS / network.points)) {
      const gradients = withTrainingKernels(() => variableGrads(() => lossOf(part), variables));
      total = total ? combine(total, gradients) : gradients;
    }
    return total as Gradients;
  });
}

/** tfjs has one `training` flag for a whole model, and dropout still needs it, so these layers are told otherwise. */
function withFrozen(norms: readonly layers.Layer[], work: () => Tensor): Tensor {
  for (const norm of norms) {
    const call = norm.call.bind(norm);
    norm.call = (inputs) => call(inputs, { training: false });
  }
  try {
    return work();
  } finally {
    for (const norm of norms) Reflect.deleteProperty(norm, "call");
  }
}

function combine(first: Gradients, second: Gradients): Gradients {
  const grads = Object.entries(first.grads).map(([name, gradient]) => [name, add(gradient, second.grads[name])]);
  const total: Gradients = { value: add(first.value, second.value), grads: Object.fromEntries(grads) };
  dispose([first, second]);
  return total;
}
