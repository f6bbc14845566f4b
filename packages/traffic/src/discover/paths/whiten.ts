import { type Shape, SIZE } from "./shape.js";

/** The variance added in every direction, as a share of the mean, so that rounding noise is never magnified. */
const RIDGE = 0.01;

/**
 * Maps shapes to coordinates in which the given pairs differ by 1 in every direction, on average. Plain distances there
 * are Mahalanobis distances: a usual kind of difference counts for little, and an unusual one for much.
 */
export function whitener(pairs: readonly (readonly [Shape, Shape])[]): (shapes: readonly Shape[]) => Shape[] {
  const lower = cholesky(covarianceOf(pairs));
  return (shapes) => {
    const all = new Float64Array(shapes.length * SIZE);
    return shapes.map((shape, row) => {
      const whitened = all.subarray(row * SIZE, (row + 1) * SIZE);
      for (let i = 0; i < SIZE; i++) {
        let rest = shape[i];
        for (let k = 0; k < i; k++) rest -= lower[i * SIZE + k] * whitened[k];
        whitened[i] = rest / lower[i * SIZE + i];
      }
      return whitened;
    });
  };
}

/** The lower triangle, by row. Pairs that don't differ at all give the identity. */
function covarianceOf(pairs: readonly (readonly [Shape, Shape])[]): Float64Array {
  const covariance = new Float64Array(SIZE * SIZE);
  let trace = 0;
  for (const [a, b] of pairs) {
    for (let i = 0; i < SIZE; i++) {
      const share = (a[i] - b[i]) / pairs.length;
      trace += share * (a[i] - b[i]);
      for (let j = 0; j <= i; j++) covariance[i * SIZE + j] += share * (a[j] - b[j]);
    }
  }
  for (let i = 0; i < SIZE; i++) covariance[i * SIZE + i] += (RIDGE * trace) / SIZE || 1;
  return covariance;
}

/** The lower triangle L for which L Lᵀ is `matrix`. */
function cholesky(matrix: Float64Array): Float64Array {
  const lower = new Float64Array(SIZE * SIZE);
  for (let i = 0; i < SIZE; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * SIZE + j];
      for (let k = 0; k < j; k++) rest -= lower[i * SIZE + k] * lower[j * SIZE + k];
      lower[i * SIZE + j] = i === j ? Math.sqrt(rest) : rest / lower[j * SIZE + j];
    }
  }
  return lower;
}
