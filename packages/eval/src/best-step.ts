import type { Trajectory } from "@trajnet/preprocess";
import type { FitStep } from "./fit.js";

/** Enough to hold a good classifier's few mistakes. Each further batch is twice the last. */
const FIRST_BATCH = 16;

/** Follows one training, and keeps the fewest test mistakes that any of its steps made. */
export interface BestStep {
  onStep(step: FitStep): Promise<void>;
  /** Infinite until a step has been seen. */
  fewestMistakes(): number;
}

/**
 * Scoring the whole test set after every step would cost more than the training. A step is beaten as soon as it has
 * made as many mistakes as the best one, so the tracks that were last wrong go first and the rest are seldom run. The
 * result is the same.
 */
export function watchBestStep(test: readonly Trajectory[]): BestStep {
  let fewest = Number.POSITIVE_INFINITY;
  let order = Array.from(test.keys());
  let inputs: Float32Array | undefined;
  return {
    fewestMistakes: () => fewest,
    async onStep(step) {
      inputs ??= step.prepare(test);
      const wrong = new Set<number>();
      for (let from = 0, size = FIRST_BATCH; from < test.length && wrong.size < fewest; from += size, size *= 2) {
        const batch = order.slice(from, from + size);
        const scores = await step.predict(rowsOf(inputs, inputs.length / test.length, batch));
        batch.forEach((index, row) => {
          if (topLabel(step.labels, scores, row) !== String(test[index].label)) wrong.add(index);
        });
      }
      fewest = Math.min(fewest, wrong.size);
      order = [...wrong, ...order.filter((index) => !wrong.has(index))];
    },
  };
}

function rowsOf(inputs: Float32Array, width: number, indices: readonly number[]): Float32Array {
  const rows = new Float32Array(indices.length * width);
  for (const [row, index] of indices.entries())
    rows.set(inputs.subarray(index * width, (index + 1) * width), row * width);
  return rows;
}

function topLabel(labels: readonly string[], scores: Float32Array, row: number): string {
  const own = scores.subarray(row * labels.length, (row + 1) * labels.length);
  return labels[own.indexOf(Math.max(...own))];
}
