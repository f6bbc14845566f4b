/** Power iteration finds a dominant direction in a few rounds, and where none dominates any of the leading ones serves. */
const ROUNDS = 8;

/**
 * The mean of some vectors of equal length, such as resampled tracks.
 *
 * @example
 * meanOf([[0, 0], [2, 4]]); // 1, 2
 */
export function meanOf(vectors: readonly ArrayLike<number>[]): Float64Array {
  const sum = new Float64Array(vectors[0].length);
  for (const vector of vectors) for (let i = 0; i < sum.length; i++) sum[i] += vector[i];
  return sum.map((total) => total / vectors.length);
}

/**
 * Each vector's signed distance from their mean along the direction in which they vary most: the first principal
 * component, with either sign.
 *
 * @example
 * principalScores([[0, 0], [6, 8]]); // -5, 5 or 5, -5
 */
export function principalScores(vectors: readonly ArrayLike<number>[]): Float64Array {
  const mean = meanOf(vectors);
  const size = mean.length;
  const centred = new Float64Array(vectors.length * size);
  let axis = new Float64Array(size);
  let farthest = 0;
  vectors.forEach((vector, row) => {
    let squares = 0;
    for (let i = 0; i < size; i++) {
      const offset = vector[i] - mean[i];
      centred[row * size + i] = offset;
      squares += offset * offset;
    }
    if (squares <= farthest) return;
    farthest = squares;
    axis = centred.subarray(row * size, (row + 1) * size);
  });

  const scores = new Float64Array(vectors.length);
  for (let round = 0; round < ROUNDS && farthest > 0; round++) {
    const length = Math.sqrt(axis.reduce((sum, value) => sum + value * value, 0));
    const unit = axis.map((value) => value / length);
    const next = new Float64Array(size);
    for (let row = 0; row < scores.length; row++) {
      let score = 0;
      for (let i = 0; i < size; i++) score += centred[row * size + i] * unit[i];
      for (let i = 0; i < size; i++) next[i] += centred[row * size + i] * score;
      scores[row] = score;
    }
    axis = next;
  }
  return scores;
}
