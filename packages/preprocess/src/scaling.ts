/** A shift and one divisor for both axes, so that angles are kept. */
export interface Scaling {
  readonly centre: readonly [number, number];
  readonly spread: number;
}

/** Scaled coordinates stop here, so that a far-off point cannot overflow a network's 32-bit sums. */
const MAX_SCALED = 1e6;

/**
 * The scaling that gives these points (x0, y0, x1, y1, …) a mean of 0 and a mean square of 1.
 *
 * @example
 * fitScaling(Float64Array.of(0, 0, 4, 4)); // { centre: [2, 2], spread: 2 }
 */
export function fitScaling(xy: Float64Array): Scaling {
  let sumX = 0;
  let sumY = 0;
  // Summing offsets from the first point keeps the digits of map coordinates.
  for (let i = 0; i < xy.length; i += 2) {
    sumX += xy[i] - xy[0];
    sumY += xy[i + 1] - xy[1];
  }
  const x = xy[0] + (2 * sumX) / xy.length;
  const y = xy[1] + (2 * sumY) / xy.length;
  let squares = 0;
  for (let i = 0; i < xy.length; i += 2) squares += (xy[i] - x) ** 2 + (xy[i + 1] - y) ** 2;
  return { centre: [x, y], spread: Math.sqrt(squares / xy.length) || 1 };
}

/**
 * Writes scaled points to `out`, from index `at`. This is where coordinates drop to 32 bits.
 *
 * @example
 * applyScaling(Float64Array.of(0, 4), { centre: [2, 2], spread: 2 }, new Float32Array(2)); // writes -1, 1
 */
export function applyScaling(xy: Float64Array, { centre, spread }: Scaling, out: Float32Array, at = 0): void {
  const factor = 1 / spread;
  for (let i = 0; i < xy.length; i++) {
    const scaled = (xy[i] - centre[i & 1]) * factor;
    out[at + i] = Math.abs(scaled) <= MAX_SCALED ? scaled : Math.sign(scaled) * MAX_SCALED;
  }
}
