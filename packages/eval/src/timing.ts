import { wholeNumber } from "@trajnet/preprocess";

/** How long some work takes, in seconds. */
export interface Timing {
  readonly medianSeconds: number;
  /** Each repeat, in the order run. */
  readonly seconds: readonly number[];
}

/** Runs a part of the work with the clock stopped. */
export type Untimed = <Result>(part: () => Result) => Result;

/**
 * Times work after a warm-up. The clock runs until the work's promise settles, so work on a GPU or on other threads
 * must resolve only when its results have been read back, as every classifier's `predict` does.
 *
 * @example
 * const { medianSeconds } = await measureTime(() => classifier.predict(inputs), { repeats: 5 });
 */
export async function measureTime(
  work: (untimed: Untimed) => unknown,
  options: { warmUps?: number; repeats?: number; signal?: AbortSignal } = {},
): Promise<Timing> {
  const warmUps = wholeNumber("warmUps", options.warmUps ?? 1, { least: 0, most: 1e6 });
  const repeats = wholeNumber("repeats", options.repeats ?? 5, { least: 1, most: 1e6 });
  const seconds: number[] = [];
  for (let pass = 0; pass < warmUps + repeats; pass++) {
    options.signal?.throwIfAborted();
    let start = performance.now();
    await work((part) => {
      const stopped = performance.now();
      const result = part();
      start += performance.now() - stopped;
      return result;
    });
    if (pass >= warmUps) seconds.push((performance.now() - start) / 1000);
  }
  const sorted = seconds.toSorted((a, b) => a - b);
  return { medianSeconds: (sorted[(repeats - 1) >> 1] + sorted[repeats >> 1]) / 2, seconds };
}
