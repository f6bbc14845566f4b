import { InputError, type JobOptions, type Trajectory, wholeNumber } from "@trajnet/preprocess";
import { watchBestStep } from "./best-step.js";
import { type Evaluation, type FoldResult, type Protocol, summarize } from "./evaluation.js";
import type { Fit, FitOptions } from "./fit.js";
import type { Fold } from "./folds.js";
import { runJobs } from "./jobs.js";
import { crossValidation, holdOut, type Splits } from "./splits.js";
import { remembered, type Store } from "./store.js";

/** How to evaluate. Every option has a default. */
export interface EvaluateOptions extends JobOptions {
  /** Stratified folds for cross-validation: 5 by default. */
  readonly folds?: number;
  /** Tracks to score after training on all the others, in place of folds. */
  readonly test?: readonly Trajectory[];
  /** The first run's seed: 1 by default. Later runs count up from it. */
  readonly seed?: number;
  /** How many runs: 1 by default, and 10 under the paper's protocol. */
  readonly seeds?: number;
  /** `honest` by default. */
  readonly protocol?: Protocol;
  /** How many calls of `fit` may be under way at once: 1 by default. It never changes the result. */
  readonly concurrency?: number;
  /** Keeps each finished fold, so that an interrupted evaluation resumes. */
  readonly store?: Store;
  /** Hears each of the result's warnings before the training starts. */
  readonly onWarning?: (warning: string) => void;
}

const PAPER_RUNS = 10;

/**
 * Scores a way of training, by cross-validation or on a test set.
 *
 * @example
 * const { accuracy, spread } = await evaluate(tracks, trainClassifier, { folds: 5, seeds: 3 });
 */
export async function evaluate(
  tracks: readonly Trajectory[],
  fit: Fit,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const { protocol = "honest", seed: firstSeed = 1, concurrency, store, onProgress, signal } = options;
  if (protocol !== "honest" && protocol !== "paper") {
    throw new InputError(`protocol is "${protocol}", where "honest" or "paper" was expected.`);
  }
  if (options.test && options.folds !== undefined) throw new InputError("Give either folds or a test set, not both.");
  const runs = wholeNumber("seeds", options.seeds ?? (protocol === "paper" ? PAPER_RUNS : 1), { least: 1, most: 1000 });
  const splits = options.test ? holdOut(tracks, options.test) : crossValidation(tracks, options.folds ?? 5);

  const seeds = Array.from({ length: runs }, (_, run) => firstSeed + run);
  const jobs = seeds.flatMap((seed) => {
    // The paper repeats its training on the same folds. An honest spread includes the luck of the split.
    const splitSeed = protocol === "paper" ? firstSeed : seed;
    return splits.foldsFor(splitSeed).map((fold, index, { length }) => {
      const name = [runs > 1 && `seed ${seed}`, length > 1 && `fold ${index + 1} of ${length}`].filter(Boolean);
      return { seed, fold, name: name.join(", "), key: JSON.stringify([protocol, splitSeed, length, index, seed]) };
    });
  });
  for (const warning of splits.warnings) options.onWarning?.(warning);

  const results = await runJobs(
    jobs,
    ({ seed, fold, key }, job) =>
      remembered(store, key, () => runFold({ tracks, splits, fold, protocol }, fit, { ...job, seed })),
    { task: "evaluating", concurrency, describe: ({ name }) => name, onProgress, signal },
  );
  return summarize({ protocol, splits, seeds, results });
}

async function runFold(
  { tracks, splits, fold, protocol }: { tracks: readonly Trajectory[]; splits: Splits; fold: Fold; protocol: Protocol },
  fit: Fit,
  options: FitOptions,
): Promise<FoldResult> {
  const test = fold.test.map((index) => splits.scored[index]);
  const best = protocol === "paper" ? watchBestStep(test) : undefined;
  const train = fold.train.map((index) => tracks[index]);
  const fitted = await fit(train, best ? { ...options, onStep: best.onStep } : options);
  try {
    // Without their labels, so that no classifier can read the answer off the track.
    const answers = await fitted.classifyAll(test.map(({ label: _, ...track }) => track));
    if (answers.length !== test.length) {
      throw new InputError(`classifyAll gave ${answers.length} answers for ${test.length} tracks.`);
    }
    const mistakes = fold.test
      .map((index, i): [number, string] => [index, String(answers[i].label)])
      .filter(([index, label]) => label !== splits.truth[index]);
    if (!best) return { mistakes };
    if (best.fewestMistakes() === Number.POSITIVE_INFINITY) {
      throw new InputError("The paper's protocol scores every step, and this fit function never called onStep.");
    }
    return { mistakes, fewestMistakes: Math.min(best.fewestMistakes(), mistakes.length) };
  } finally {
    fitted.dispose?.();
  }
}
