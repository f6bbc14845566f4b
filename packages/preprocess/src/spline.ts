// The not-a-knot cubic spline on chord length, in Hermite form: a slope at each knot, from one tridiagonal solve.

/** A chord shorter than this share of the one before it is rounding noise, and would make the solve singular. */
const SHORTEST_CHORD = 1e-9;

// One row for each knot, reused between calls, since allocating costs more than solving.
const [X, Y, CHORD, DX, DY, SLOPE_X, SLOPE_Y, UPPER, ROW] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const KEPT_ROWS = new Float64Array(4096 * ROW);

/**
 * Fills `out` with evenly spaced points of the spline through the first `length` numbers of `xy`. This is
 * {@link resample} without its checks and allocations, for loops over many tracks.
 *
 * @example
 * sampleSpline(Float64Array.of(0, 0, 3, 0), new Float64Array(8));
 */
export function sampleSpline(xy: Float64Array, out: Float64Array, length = xy.length): void {
  const size = (length / 2) * ROW;
  const rows = size <= KEPT_ROWS.length ? KEPT_ROWS : new Float64Array(size);
  const last = findKnots(xy, length, rows);
  if (last === 0) {
    for (let i = 0; i < out.length; i++) out[i] = xy[i % 2];
    return;
  }
  if (last <= 2 * ROW) parabolaSlopes(rows, last);
  else cubicSlopes(rows, last);
  evaluate(rows, last, out);
}

/** Writes each knot, with the length and direction of the chord that leaves it. Returns the last knot's row. */
function findKnots(xy: Float64Array, length: number, rows: Float64Array): number {
  let row = 0;
  let x = xy[0];
  let y = xy[1];
  let shortest = 0;
  rows[X] = x;
  rows[Y] = y;
  for (let i = 2; i < length; i += 2) {
    const dx = xy[i] - x;
    const dy = xy[i + 1] - y;
    const squared = dx * dx + dy * dy;
    if (squared <= shortest) continue;
    const chord = Math.sqrt(squared);
    const inverse = 1 / chord;
    rows[row + CHORD] = chord;
    rows[row + DX] = dx * inverse;
    rows[row + DY] = dy * inverse;
    row += ROW;
    rows[row + X] = x = xy[i];
    rows[row + Y] = y = xy[i + 1];
    shortest = squared * SHORTEST_CHORD ** 2;
  }
  return row;
}

/** The slopes of the parabola through three knots, or of the line through two. */
function parabolaSlopes(rows: Float64Array, last: number): void {
  const second = last - ROW;
  const share = rows[CHORD] / (rows[CHORD] + rows[second + CHORD]);
  for (let axis = 0; axis < 2; axis++) {
    const bend = rows[second + DX + axis] - rows[DX + axis];
    rows[SLOPE_X + axis] = rows[DX + axis] - bend * share;
    rows[ROW + SLOPE_X + axis] = rows[DX + axis] + bend * share;
    rows[last + SLOPE_X + axis] = rows[second + DX + axis] + bend * (1 - share);
  }
}

/** The right-hand side of the not-a-knot equation at one end, where `outer` is the chord at that end. */
function endTerm(rows: Float64Array, outer: number, inner: number, direction: number): number {
  const near = rows[outer + CHORD];
  const far = rows[inner + CHORD];
  return ((3 * near + 2 * far) * far * rows[outer + direction] + near * near * rows[inner + direction]) / (near + far);
}

/** The Thomas algorithm, for x and y at once. */
function cubicSlopes(rows: Float64Array, last: number): void {
  let upper = (rows[CHORD] + rows[ROW + CHORD]) / rows[ROW + CHORD];
  let slopeX = endTerm(rows, 0, ROW, DX) / rows[ROW + CHORD];
  let slopeY = endTerm(rows, 0, ROW, DY) / rows[ROW + CHORD];
  for (let row = 0; ;) {
    rows[row + UPPER] = upper;
    rows[row + SLOPE_X] = slopeX;
    rows[row + SLOPE_Y] = slopeY;
    row += ROW;
    if (row === last) break;
    const before = rows[row - ROW + CHORD];
    const after = rows[row + CHORD];
    const pivot = 1 / (2 * (before + after) - after * upper);
    upper = before * pivot;
    slopeX = (3 * (after * rows[row - ROW + DX] + before * rows[row + DX]) - after * slopeX) * pivot;
    slopeY = (3 * (after * rows[row - ROW + DY] + before * rows[row + DY]) - after * slopeY) * pivot;
  }
  const outer = last - ROW;
  const inner = outer - ROW;
  const lower = rows[outer + CHORD] + rows[inner + CHORD];
  const pivot = 1 / (rows[inner + CHORD] - lower * upper);
  rows[last + SLOPE_X] = slopeX = (endTerm(rows, outer, inner, DX) - lower * slopeX) * pivot;
  rows[last + SLOPE_Y] = slopeY = (endTerm(rows, outer, inner, DY) - lower * slopeY) * pivot;
  for (let row = outer; row >= 0; row -= ROW) {
    rows[row + SLOPE_X] = slopeX = rows[row + SLOPE_X] - rows[row + UPPER] * slopeX;
    rows[row + SLOPE_Y] = slopeY = rows[row + SLOPE_Y] - rows[row + UPPER] * slopeY;
  }
}

function evaluate(rows: Float64Array, last: number, out: Float64Array): void {
  let length = 0;
  for (let row = 0; row < last; row += ROW) length += rows[row + CHORD];
  const step = length / Math.max(1, out.length / 2 - 1);
  let row = 0;
  let start = 0;
  for (let i = 0; i < out.length; i += 2) {
    const along = (i >> 1) * step;
    while (row + ROW < last && start + rows[row + CHORD] <= along) {
      start += rows[row + CHORD];
      row += ROW;
    }
    const offset = along - start;
    const u = offset / rows[row + CHORD];
    for (let axis = 0; axis < 2; axis++) {
      const direction = rows[row + DX + axis];
      const leaving = rows[row + SLOPE_X + axis] - direction;
      const arriving = rows[row + ROW + SLOPE_X + axis] - direction;
      out[i + axis] = rows[row + X + axis] + offset * (direction + (1 - u) * (leaving * (1 - u) - arriving * u));
    }
  }
}
