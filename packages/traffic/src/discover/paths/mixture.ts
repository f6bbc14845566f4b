// Mixtures of Student's t distributions of one width on a line, fitted by expectation-maximisation. The heavy tails let
// a few stray values be, where a Gaussian would spend a component on them.

/** Degrees of freedom. Being 7, the density's power is 4, which needs no `Math.pow`. */
const FREEDOM = 7;
const ROUNDS = 25;

/** Sorted values, with those that are nearly equal taken together, so that fitting costs the same for any number. */
export interface Histogram {
  readonly values: readonly number[];
  readonly counts: readonly number[];
  readonly total: number;
  /** The bins' width, which is also the least width of a component. */
  readonly resolution: number;
}

export interface Mixture {
  /** In rising order. */
  readonly means: readonly number[];
  readonly shares: readonly number[];
  readonly width: number;
  /** The mean for each value, up to a constant. */
  readonly logLikelihood: number;
}

export function histogramOf(samples: Float64Array, resolution: number): Histogram {
  const values: number[] = [];
  const counts: number[] = [];
  const sorted = samples.slice().sort();
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    let sum = 0;
    do sum += sorted[end++];
    while (end < sorted.length && sorted[end] - sorted[start] < resolution);
    values.push(sum / (end - start));
    counts.push(end - start);
  }
  return { values, counts, total: samples.length, resolution };
}

/** The better of two fits: one starts from equal shares, and one from equal spacing, which finds a small far group. */
export function fitMixture(histogram: Histogram, components: number): Mixture {
  const middles = Array.from({ length: components }, (_, k) => (k + 0.5) / components);
  const byShare = refine(
    histogram,
    middles.map((share) => valueAt(histogram, share * histogram.total)),
  );
  if (components === 1) return byShare;
  const [low, high] = [valueAt(histogram, 1), valueAt(histogram, histogram.total - 2)];
  const bySpacing = refine(
    histogram,
    middles.map((_, k) => low + (k * (high - low)) / (components - 1)),
  );
  return bySpacing.logLikelihood > byShare.logLikelihood ? bySpacing : byShare;
}

/** The log likelihood of the best flat-topped distribution: a row of equal components, too wide to leave dips. */
export function plateauLikelihood(histogram: Histogram): number {
  const components = 8;
  const [low, high] = [0.5, components - 0.5].map((k) => valueAt(histogram, (k / components) * histogram.total));
  const step = (high - low) / (components - 1);
  const means = Array.from({ length: components }, (_, k) => low + k * step);
  const shares = means.map(() => 1 / components);
  return logLikelihoodOf(histogram, { means, shares, width: Math.max(step / 2, histogram.resolution) });
}

/** The component that most likely gave a value. */
export function componentOf(value: number, { means, shares, width }: Mixture): number {
  let best = 0;
  let highest = 0;
  for (let k = 0; k < means.length; k++) {
    const density = shares[k] * closeness(value - means[k], width) ** 4;
    if (density > highest) [best, highest] = [k, density];
  }
  return best;
}

type Components = Pick<Mixture, "means" | "shares" | "width">;

function refine(histogram: Histogram, means: readonly number[]): Mixture {
  const { values, counts, total, resolution } = histogram;
  let deviation = 0;
  values.forEach((value, i) => {
    deviation += (counts[i] / total) * Math.min(...means.map((mean) => Math.abs(value - mean)));
  });
  let fit: Components = { means, shares: means.map(() => 1 / means.length), width: Math.hypot(deviation, resolution) };
  for (let round = 0; round < ROUNDS; round++) fit = improve(histogram, fit);
  return { ...fit, logLikelihood: logLikelihoodOf(histogram, fit) };
}

/** One round of expectation-maximisation. */
function improve({ values, counts, total, resolution }: Histogram, { means, shares, width }: Components): Components {
  const [members, weights, sums] = [0, 0, 0].map(() => means.map(() => Number.MIN_VALUE));
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const scale = counts[i] / densityAt(values[i], means, shares, width);
    for (let k = 0; k < means.length; k++) {
      const offset = values[i] - means[k];
      const near = closeness(offset, width);
      const member = scale * shares[k] * (near * near) ** 2;
      const weight = (member * near * (FREEDOM + 1)) / FREEDOM;
      members[k] += member;
      weights[k] += weight;
      sums[k] += weight * offset;
      squares += weight * offset * offset;
    }
  }
  return {
    means: means.map((mean, k) => mean + sums[k] / weights[k]),
    shares: members.map((count) => count / total),
    width: Math.sqrt(squares / total + resolution * resolution),
  };
}

function logLikelihoodOf({ values, counts, total }: Histogram, { means, shares, width }: Components): number {
  const sum = values.reduce((all, value, i) => all + counts[i] * Math.log(densityAt(value, means, shares, width)), 0);
  return sum / total - Math.log(width);
}

function densityAt(value: number, means: readonly number[], shares: readonly number[], width: number): number {
  let density = 0;
  for (let k = 0; k < means.length; k++) density += shares[k] * (closeness(value - means[k], width) ** 2) ** 2;
  return density;
}

/** The fourth root of the density, scaled to 1 at the mean. */
function closeness(offset: number, width: number): number {
  const spread = FREEDOM * width * width;
  return spread / (spread + offset * offset);
}

/** The value of a given rank, from 0. */
function valueAt({ values, counts }: Histogram, rank: number): number {
  let bin = 0;
  for (let passed = counts[0]; passed <= rank && bin < values.length - 1; passed += counts[bin]) bin++;
  return values[bin];
}
