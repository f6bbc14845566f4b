import { describeNetwork, initialWeights, trainModel } from "@trajnet/engine/backend";
import { toLayersModel } from "@trajnet/models";
import { fromPoints, seededRandom } from "@trajnet/preprocess";
import { lossAndGradients } from "../src/training/gradients.js";
import { variablesOf } from "../src/weights.js";

export const VARIANTS = ["A", "M", "F", "D"];

/** Noisy tracks that leave the origin along three bearings, which label them. */
export function rays(count, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, i) => {
    const bearing = (2 * Math.PI * (i % 3)) / 3 + 0.1 * random.normal();
    const at = (distance) => [Math.cos(bearing), Math.sin(bearing)].map((unit) => distance * unit + random.normal());
    const points = Array.from({ length: 8 + random.integer(8) }, (_, k) => at(10 * k));
    return fromPoints(points, { id: String(i), label: ["east", "north-west", "south-west"][i % 3] });
  });
}

/** A model in which no bias is 0 and no batch norm is neutral, so that a misplaced tensor changes the answers. */
export async function randomModel({ variant, points = 16, classes = 7, ...changes }) {
  const random = seededRandom(points);
  const network = { ...describeNetwork({ variant, points, classes }), ...changes };
  const tensors = initialWeights(network, random);
  for (const [name, { values }] of Object.entries(tensors)) {
    if (name.endsWith("/kernel")) values.set(values.map((value) => 1.5 * value));
    else values.set(values.map((value) => value + 0.6 * (random.uniform() - 0.5)));
  }
  const tracks = rays(3 * classes).map((track, i) => ({ ...track, label: `class ${i % classes}` }));
  return trainModel(tracks, { points, epochs: 1 }, () => ({ network, step: () => 0, weights: () => tensors }));
}

/** Scattered points in the shape that `prepare` returns. */
export function randomInputs(count, points, seed = 2) {
  return Float32Array.from({ length: count * 2 * points }, seededRandom(seed).normal);
}

/** NaN if either side holds one, and Infinity if their lengths differ. */
export function largestDifference(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  return actual.reduce((largest, value, i) => Math.max(largest, Math.abs(value - expected[i])), 0);
}

/** The length of the difference, over the length of `expected`. */
export function relativeError(actual, expected) {
  const length = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  return actual.length === expected.length
    ? length(expected.map((value, i) => actual[i] - value)) / length(expected)
    : Infinity;
}

/** Scattered tracks with smoothed targets. */
export function randomBatch({ points, classes }, count) {
  const targets = new Float32Array(count * classes).fill(0.1 / classes);
  for (let row = 0; row < count; row++) targets[row * classes + (row % classes)] += 0.9;
  return { inputs: randomInputs(count, points), targets };
}

/** One training pass on the current tfjs backend, with the gradients under the model file's names. */
export function gradientsOnTfjs(model, batch) {
  const layersModel = toLayersModel(model);
  const { value, grads } = lossAndGradients({ network: model.network, layersModel }, batch);
  const trained = variablesOf(layersModel).filter(([, { trainable }]) => trainable);
  const gradients = Object.fromEntries(trained.map(([name, variable]) => [name, grads[variable.name].dataSync()]));
  return { loss: value.dataSync()[0], gradients, layersModel };
}
