import { accuracy, type ClassScore, type Confusion, classScores, confusionMatrix } from "./confusion.js";
import type { Splits } from "./splits.js";

/**
 * `honest` scores the final weights. `paper` also reports, as `optimisticAccuracy`, the best test score that each fold
 * reached at any step of any run. That chooses weights by the test set, so it overstates what new tracks will get.
 */
export type Protocol = "honest" | "paper";

/** The scores of an evaluation, as plain data. All are of the final weights, but for `optimisticAccuracy`. */
export interface Evaluation {
  readonly protocol: Protocol;
  /** In percent: the mean over the runs. */
  readonly accuracy: number;
  /** The sample standard deviation of the runs' accuracies; `null` for a single run. */
  readonly spread: number | null;
  /** In percent, under the paper's protocol only. */
  readonly optimisticAccuracy?: number;
  /** How many tracks each run scored. */
  readonly tracks: number;
  /** `null` for a test set. */
  readonly folds: number | null;
  readonly runs: readonly { readonly seed: number; readonly accuracy: number }[];
  /** Over all runs together, as is `confusion`. */
  readonly classes: readonly ClassScore[];
  readonly confusion: Confusion;
  /** Each wrong answer, those given in most runs first. A track that is always wrong may be mislabelled. */
  readonly mistakes: readonly Mistake[];
  readonly warnings: readonly string[];
}

/** A wrong answer for one track. */
export interface Mistake {
  readonly id: string;
  readonly label: string;
  readonly predicted: string;
  /** In how many runs it was given. */
  readonly runs: number;
}

/** What one training got wrong. */
export interface FoldResult {
  /** The index of each track that the final weights got wrong, and the label they gave it. */
  readonly mistakes: readonly (readonly [number, string])[];
  /** At the best step, under the paper's protocol. */
  readonly fewestMistakes?: number;
}

/** `results` holds the first seed's folds in order, then the second's. */
export function summarize(work: {
  protocol: Protocol;
  splits: Splits;
  seeds: readonly number[];
  results: readonly FoldResult[];
}): Evaluation {
  const { protocol, splits, seeds, results } = work;
  const { truth, warnings } = splits;
  const folds = results.length / seeds.length;
  const predicted = seeds.map(() => [...truth]);
  results.forEach(({ mistakes }, job) => {
    for (const [index, label] of mistakes) predicted[Math.floor(job / folds)][index] = label;
  });
  const runs = seeds.map((seed, run) => ({ seed, accuracy: accuracy(truth, predicted[run]) }));
  const [allTruth, allPredicted] = [seeds.flatMap(() => truth), predicted.flat()];
  const mean = accuracy(allTruth, allPredicted);
  const squares = runs.reduce((sum, run) => sum + (run.accuracy - mean) ** 2, 0);
  const confusion = confusionMatrix(allTruth, allPredicted);
  return {
    protocol,
    accuracy: mean,
    spread: runs.length > 1 ? Math.sqrt(squares / (runs.length - 1)) : null,
    ...(protocol === "paper" && { optimisticAccuracy: optimisticAccuracy(results, folds, truth.length) }),
    tracks: truth.length,
    folds: folds > 1 ? folds : null,
    runs,
    classes: classScores(confusion),
    confusion,
    mistakes: listMistakes(splits, results),
    warnings,
  };
}

function optimisticAccuracy(results: readonly FoldResult[], folds: number, tracks: number): number {
  const fewest = new Array<number>(folds).fill(tracks);
  results.forEach(({ fewestMistakes = tracks }, job) => {
    fewest[job % folds] = Math.min(fewest[job % folds], fewestMistakes);
  });
  return (100 * fewest.reduce((right, wrong) => right - wrong, tracks)) / tracks;
}

function listMistakes({ scored, truth }: Splits, results: readonly FoldResult[]): Mistake[] {
  const found = new Map<string, Mistake>();
  for (const [index, predicted] of results.flatMap(({ mistakes }) => mistakes).sort(([a], [b]) => a - b)) {
    const key = `${index} ${predicted}`;
    found.set(key, { id: scored[index].id, label: truth[index], predicted, runs: 1 + (found.get(key)?.runs ?? 0) });
  }
  return [...found.values()].sort((a, b) => b.runs - a.runs);
}
