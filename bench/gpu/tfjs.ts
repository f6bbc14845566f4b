import * as tf from "@tensorflow/tfjs-core";
import type { Model } from "@trajnet/engine";
import { measureTime } from "@trajnet/eval";
import { toLayersModel } from "@trajnet/models";
import { openDawn } from "../../packages/cli/src/backends/dawn.js";
import { openBackend } from "../../packages/cli/src/backends/open.js";

/** One contender at its best batch size. */
export interface Result {
  readonly name: string;
  readonly seconds: number;
  readonly answers: Float32Array;
}

/** The batch sizes that a peer may choose from, in points, without repeating "all at once". */
export function batchSizes(count: number, points: number): number[] {
  return [...new Set([2 ** 16, 2 ** 18, 2 ** 20].map((budget) => Math.min(count, budget / points)))];
}

export async function timeTfjs(model: Model, inputs: Float32Array, repeats: number): Promise<Result> {
  await openBackend("tfjs-webgpu");
  const { points, classes, pointUnits } = model.network;
  const count = inputs.length / (2 * points);
  const layersModel = toLayersModel(model);
  const answers = new Float32Array(count * classes);
  const predict = async (batchSize: number): Promise<void> => {
    let previous: Promise<void> | undefined;
    for (let first = 0; first < count; first += batchSize) {
      const batch = inputs.subarray(first * 2 * points, (first + batchSize) * 2 * points);
      const shape = [batch.length / (2 * points), points, 2];
      const output = tf.tidy(() => layersModel.predictOnBatch(tf.tensor(batch, shape)) as tf.Tensor);
      const current = output.data().then((values) => {
        answers.set(values, first * classes);
        output.dispose();
      });
      // Two batches in flight keep the card busy.
      await previous;
      previous = current;
    }
    await previous;
  };
  let seconds = Infinity;
  const { maxStorageBufferBindingSize } = (await openDawn()).device.limits;
  const fits = (size: number): boolean => 4 * size * points * Math.max(...pointUnits) <= maxStorageBufferBindingSize;
  for (const size of batchSizes(count, points).filter(fits)) {
    seconds = Math.min(seconds, (await measureTime(() => predict(size), { repeats })).medianSeconds);
  }
  layersModel.dispose();
  return { name: "tfjs-webgpu", seconds, answers };
}
