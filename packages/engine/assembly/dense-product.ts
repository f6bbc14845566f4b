// The product with a left side that has few zeros, such as the pooled vectors. Two rows share each load of the right
// side, which makes it 1.4 times as fast as the sparse product on the same values.
import { accumulate, finish } from "./arithmetic";

function finishRow<T>(
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  rowScale: usize,
  columnScales: usize,
  start: usize,
  out: usize,
): void {
  const scale = isFloat<T>() ? a : v128.load32_splat(rowScale);
  v128.store(out, finish<T>(v128.load(start), a, scale, columnScales));
  v128.store(out, finish<T>(v128.load(start, 16), b, scale, columnScales + 16), 16);
  v128.store(out, finish<T>(v128.load(start, 32), c, scale, columnScales + 32), 32);
  v128.store(out, finish<T>(v128.load(start, 48), d, scale, columnScales + 48), 48);
}

function product<T>(
  left: usize,
  leftStride: usize,
  leftStep: usize,
  rows: usize,
  depth: usize,
  right: usize,
  rightStride: usize,
  width: usize,
  start: usize,
  startStride: usize,
  out: usize,
  outStride: usize,
  rowScales: usize,
  columnScales: usize,
): void {
  const end = right + depth * rightStride;
  for (let column: usize = 0; column < 4 * width; column += 64) {
    for (let row: usize = 0; row < rows; row += 2) {
      const next = row + 1 < rows ? leftStride : 0;
      let s0 = i32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      let t0 = s0;
      let t1 = s0;
      let t2 = s0;
      let t3 = s0;
      let value = left + row * leftStride;
      for (let at = right + column; at < end; at += rightStride, value += leftStep) {
        const s = v128.load32_splat(value);
        const t = v128.load32_splat(value + next);
        const w0 = v128.load(at);
        const w1 = v128.load(at, 16);
        const w2 = v128.load(at, 32);
        const w3 = v128.load(at, 48);
        s0 = accumulate<T>(s0, s, w0);
        t0 = accumulate<T>(t0, t, w0);
        s1 = accumulate<T>(s1, s, w1);
        t1 = accumulate<T>(t1, t, w1);
        s2 = accumulate<T>(s2, s, w2);
        t2 = accumulate<T>(t2, t, w2);
        s3 = accumulate<T>(s3, s, w3);
        t3 = accumulate<T>(t3, t, w3);
      }
      const from = start + row * startStride + column;
      const to = out + row * outStride + column;
      finishRow<T>(s0, s1, s2, s3, rowScales + 4 * row, columnScales + column, from, to);
      if (next)
        finishRow<T>(
          t0,
          t1,
          t2,
          t3,
          rowScales + 4 * row + 4,
          columnScales + column,
          from + startStride,
          to + outStride,
        );
    }
  }
}

/**
 * out = start + left × right, as `multiply`. `left` is `rows` by `depth`, with `leftStride` bytes between its rows and
 * `leftStep` between its columns, so swapping the two transposes it.
 */
export function multiplyDense(
  left: usize,
  leftStride: usize,
  leftStep: usize,
  rows: usize,
  depth: usize,
  right: usize,
  rightStride: usize,
  width: usize,
  start: usize,
  startStride: usize,
  out: usize,
  outStride: usize,
): void {
  product<f32>(
    left,
    leftStride,
    leftStep,
    rows,
    depth,
    right,
    rightStride,
    width,
    start,
    startStride,
    out,
    outStride,
    0,
    0,
  );
}

/** `multiplyIntegers` for the dense output of `quantize`, which has `depth` pairs in each row. */
export function multiplyDenseIntegers(
  left: usize,
  rows: usize,
  depth: usize,
  right: usize,
  rightStride: usize,
  width: usize,
  start: usize,
  startStride: usize,
  out: usize,
  outStride: usize,
  rowScales: usize,
  columnScales: usize,
): void {
  product<i16>(
    left,
    4 * depth,
    4,
    rows,
    depth,
    right,
    rightStride,
    width,
    start,
    startStride,
    out,
    outStride,
    rowScales,
    columnScales,
  );
}

/** Writes a matrix's transpose, a block of four by four at a time. */
export function transpose(from: usize, stride: usize, rows: usize, width: usize, out: usize, outStride: usize): void {
  for (let row: usize = 0; row < rows; row += 4) {
    for (
      let at = from + row * stride, end = at + 4 * width, to = out + 4 * row;
      at < end;
      at += 16, to += 4 * outStride
    ) {
      const a = v128.load(at);
      const b = v128.load(at + stride);
      const c = v128.load(at + 2 * stride);
      const d = v128.load(at + 3 * stride);
      const lowAB = f32x4.shuffle(a, b, 0, 4, 1, 5);
      const lowCD = f32x4.shuffle(c, d, 0, 4, 1, 5);
      const highAB = f32x4.shuffle(a, b, 2, 6, 3, 7);
      const highCD = f32x4.shuffle(c, d, 2, 6, 3, 7);
      v128.store(to, f32x4.shuffle(lowAB, lowCD, 0, 1, 4, 5));
      v128.store(to + outStride, f32x4.shuffle(lowAB, lowCD, 2, 3, 6, 7));
      v128.store(to + 2 * outStride, f32x4.shuffle(highAB, highCD, 0, 1, 4, 5));
      v128.store(to + 3 * outStride, f32x4.shuffle(highAB, highCD, 2, 3, 6, 7));
    }
  }
}
