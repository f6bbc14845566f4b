import type { Histogram } from "./mixture.js";

/** In standard deviations of the wider side. A Gaussian of any size leaves no such gap with a group beyond it. */
const LEAST_GAP = 3;
/** With fewer tracks on its busier side, a gap may be chance. */
const FEWEST_ON_BUSY_SIDE = 30;

/**
 * The middle of the widest stretch of bare road between values, with at least `fewest` on either side, if there is one.
 * This finds a handful of tracks beside a busy path, which are too few to sway a mixture.
 */
export function bareGap({ values, counts, total, resolution }: Histogram, fewest: number): number | undefined {
  const below = runningDeviations(values, counts);
  const above = runningDeviations([...values].reverse(), [...counts].reverse()).reverse();
  let middle: number | undefined;
  let widest = LEAST_GAP;
  for (let i = 1, passed = counts[0]; i < values.length; passed += counts[i++]) {
    if (Math.min(passed, total - passed) < fewest || Math.max(passed, total - passed) < FEWEST_ON_BUSY_SIDE) continue;
    const gap = (values[i] - values[i - 1]) / Math.max(below[i - 1], above[i], resolution);
    if (gap > widest) [widest, middle] = [gap, (values[i] + values[i - 1]) / 2];
  }
  return middle;
}

/** The standard deviation of the values up to and including each, by Welford's method. */
function runningDeviations(values: readonly number[], counts: readonly number[]): number[] {
  let [total, mean, squares] = [0, 0, 0];
  return values.map((value, i) => {
    total += counts[i];
    const offset = value - mean;
    mean += (counts[i] * offset) / total;
    squares += counts[i] * offset * (value - mean);
    return Math.sqrt(Math.max(0, squares) / total);
  });
}
