import type { Protocol } from "@trajnet/eval";
import type { AccuracyRow } from "./accuracy.js";
import type { DataSetRow } from "./data-sets.js";
import type { ParameterRow } from "./parameters.js";
import { STATED_ACCURACIES, type StatedAccuracy } from "./stated.js";
import type { TimingRow } from "./timing.js";

/** What `results.json` holds, and the page shows. */
export interface Results {
  readonly command: string;
  readonly machine: string;
  readonly protocol: Protocol;
  /** A sentence for each way in which this run does less than the paper. */
  readonly shortened: readonly string[];
  /** Table 1. */
  readonly dataSets: readonly DataSetRow[];
  /** Figures 5 to 7. */
  readonly accuracy: readonly AccuracyRow[];
  readonly stated: readonly Comparison[];
  /** Table 2. */
  readonly timing: readonly TimingRow[];
  /** Table 3. */
  readonly parameters: readonly ParameterRow[];
}

/** An accuracy in the paper's text, beside ours. */
export interface Comparison extends StatedAccuracy, MeanScore {}

export interface MeanScore {
  /** The values of M that ours is the mean over. */
  readonly measuredPoints: readonly number[];
  readonly accuracy: number;
  readonly optimisticAccuracy?: number;
}

/** The mean of one network's scores on one data set, over the values of M in `rows`. */
export function meanScore(rows: readonly AccuracyRow[]): MeanScore {
  const mean = (pick: (row: AccuracyRow) => number): number =>
    rows.reduce((sum, row) => sum + pick(row), 0) / rows.length;
  return {
    measuredPoints: rows.map(({ points }) => points),
    accuracy: mean((row) => row.accuracy),
    optimisticAccuracy: rows[0].optimisticAccuracy && mean((row) => row.optimisticAccuracy as number),
  };
}

/** Each stated accuracy for which we have a score. */
export function compareWithPaper(rows: readonly AccuracyRow[]): Comparison[] {
  return STATED_ACCURACIES.flatMap((stated) => {
    const ours = rows.filter(
      ({ dataSet, network, points }) =>
        dataSet === stated.dataSet &&
        network === stated.network &&
        (stated.points === "mean" || stated.points === points),
    );
    return ours.length > 0 ? [{ ...stated, ...meanScore(ours) }] : [];
  });
}
