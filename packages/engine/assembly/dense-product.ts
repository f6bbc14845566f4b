// The product with a left side that has few zeros. Two rows share each load of the right side, which makes it 1.4 times
// as fast as the sparse product on the same values.
import { mulAdd } from "./layout";

function finishRow(a: v128, b: v128, c: v128, d: v128, start: usize, out: usize): void {
  v128.store(out, f32x4.add(v128.load(start), a));
  v128.store(out, f32x4.add(v128.load(start, 16), b), 16);
  v128.store(out, f32x4.add(v128.load(start, 32), c), 32);
  v128.store(out, f32x4.add(v128.load(start, 48), d), 48);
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
        s0 = mulAdd(s, w0, s0);
        t0 = mulAdd(t, w0, t0);
        s1 = mulAdd(s, w1, s1);
        t1 = mulAdd(t, w1, t1);
        s2 = mulAdd(s, w2, s2);
        t2 = mulAdd(t, w2, t2);
        s3 = mulAdd(s, w3, s3);
        t3 = mulAdd(t, w3, t3);
      }
      const from = start + row * startStride + column;
      const to = out + row * outStride + column;
      finishRow(s0, s1, s2, s3, from, to);
      if (next) finishRow(t0, t1, t2, t3, from + startStride, to + outStride);
    }
  }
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
