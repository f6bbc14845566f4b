import type { Classifier } from "@trajnet/engine";
import { toOnnx } from "@trajnet/engine/onnx";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { type Contender, quickest, timed } from "../harness/duel.js";

const BATCH_SIZES = [16, 32, 64, 128, 256, 512];

/** Native ONNX Runtime on one thread, with the same weights, at `batchSize` or else at its best one. */
export async function onnxRuntime(
  ours: Classifier,
  inputs: Float32Array,
  batchSize?: number,
): Promise<{ name: string; contender: Contender }> {
  const { points } = ours.model.network;
  const size = 2 * points;
  const session = await InferenceSession.create(toOnnx(ours.model), { intraOpNumThreads: 1, interOpNumThreads: 1 });
  const tensorOf = (part: Float32Array): Tensor => new Tensor(part, [part.length / size, points, 2]);

  const { probabilities } = await session.run({ points: tensorOf(inputs) });
  if (ours.predict(inputs).some((value, i) => Math.abs(value - Number(probabilities.data[i])) > 2e-3)) {
    throw new Error("The engine and ONNX Runtime disagree.");
  }

  const inBatches = (tracks: number): Contender => {
    const starts = Array.from({ length: Math.ceil(inputs.length / size / tracks) }, (_, i) => i * tracks * size);
    const batches = starts.map((at) => ({ points: tensorOf(inputs.subarray(at, at + tracks * size)) }));
    return timed(inputs.length / size, async () => {
      for (const batch of batches) await session.run(batch);
    });
  };
  const best = batchSize ?? (await quickest(BATCH_SIZES, inBatches));
  return { name: `ONNX Runtime, batch ${Math.min(best, inputs.length / size)}`, contender: inBatches(best) };
}
