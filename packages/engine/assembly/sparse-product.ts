// The products with a sparse left side. Each works one panel at a time, with that panel of one row in eight registers,
// so that the right side's panel stays in the first-level cache for all rows.
import { accumulate, finish } from "./arithmetic";
import { columnOf, ENTRY_BYTES, laneSum, mulAdd, PANEL_BYTES, rowStart } from "./layout";

function product<T>(
  sparse: usize,
  rows: usize,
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
  for (let panel: usize = 0; panel < 4 * width; panel += PANEL_BYTES) {
    const weights = right + panel;
    let entry = rowStart(sparse, 0);
    for (let row: usize = 0; row < rows; row++) {
      let s0 = i32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      let s4 = s0;
      let s5 = s0;
      let s6 = s0;
      let s7 = s0;
      for (const end = rowStart(sparse, row + 1); entry < end; entry += ENTRY_BYTES) {
        const at = weights + columnOf(entry) * rightStride;
        const value = v128.load32_splat(entry);
        s0 = accumulate<T>(s0, value, v128.load(at));
        s1 = accumulate<T>(s1, value, v128.load(at, 16));
        s2 = accumulate<T>(s2, value, v128.load(at, 32));
        s3 = accumulate<T>(s3, value, v128.load(at, 48));
        // Never true. V8 issues all of a block's loads first, and eight would push a sum out of the registers.
        if (at === 0) break;
        s4 = accumulate<T>(s4, value, v128.load(at, 64));
        s5 = accumulate<T>(s5, value, v128.load(at, 80));
        s6 = accumulate<T>(s6, value, v128.load(at, 96));
        s7 = accumulate<T>(s7, value, v128.load(at, 112));
      }
      const from = start + row * startStride + panel;
      const to = out + row * outStride + panel;
      const scale = isFloat<T>() ? s0 : v128.load32_splat(rowScales + 4 * row);
      const scales = columnScales + panel;
      v128.store(to, finish<T>(v128.load(from), s0, scale, scales));
      v128.store(to, finish<T>(v128.load(from, 16), s1, scale, scales + 16), 16);
      v128.store(to, finish<T>(v128.load(from, 32), s2, scale, scales + 32), 32);
      v128.store(to, finish<T>(v128.load(from, 48), s3, scale, scales + 48), 48);
      v128.store(to, finish<T>(v128.load(from, 64), s4, scale, scales + 64), 64);
      v128.store(to, finish<T>(v128.load(from, 80), s5, scale, scales + 80), 80);
      v128.store(to, finish<T>(v128.load(from, 96), s6, scale, scales + 96), 96);
      v128.store(to, finish<T>(v128.load(from, 112), s7, scale, scales + 112), 112);
    }
  }
}

/** out = start + sparse × right. A `startStride` of 0 makes `start` a bias; `start` may be `out`. */
export function multiply(
  sparse: usize,
  rows: usize,
  right: usize,
  rightStride: usize,
  width: usize,
  start: usize,
  startStride: usize,
  out: usize,
  outStride: usize,
): void {
  product<f32>(sparse, rows, right, rightStride, width, start, startStride, out, outStride, 0, 0);
}

/** `multiply` for the output of `quantize`. A value of `right` holds the 16-bit weights of two neighbouring rows. */
export function multiplyIntegers(
  sparse: usize,
  rows: usize,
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
  product<i16>(sparse, rows, right, rightStride, width, start, startStride, out, outStride, rowScales, columnScales);
}

/** out += sparseᵀ × dense, which is a kernel's gradient. `dense` has no gap between rows. */
export function multiplyTransposed(
  sparse: usize,
  rows: usize,
  dense: usize,
  width: usize,
  out: usize,
  outStride: usize,
): void {
  for (let panel: usize = 0; panel < 4 * width; panel += PANEL_BYTES) {
    const sums = out + panel;
    let entry = rowStart(sparse, 0);
    for (let row: usize = 0; row < rows; row++) {
      const from = dense + 4 * row * width + panel;
      const d0 = v128.load(from);
      const d1 = v128.load(from, 16);
      const d2 = v128.load(from, 32);
      const d3 = v128.load(from, 48);
      const d4 = v128.load(from, 64);
      const d5 = v128.load(from, 80);
      const d6 = v128.load(from, 96);
      const d7 = v128.load(from, 112);
      for (const end = rowStart(sparse, row + 1); entry < end; entry += ENTRY_BYTES) {
        const at = sums + columnOf(entry) * outStride;
        const value = v128.load32_splat(entry);
        v128.store(at, mulAdd(value, d0, v128.load(at)));
        v128.store(at, mulAdd(value, d1, v128.load(at, 16)), 16);
        v128.store(at, mulAdd(value, d2, v128.load(at, 32)), 32);
        v128.store(at, mulAdd(value, d3, v128.load(at, 48)), 48);
        v128.store(at, mulAdd(value, d4, v128.load(at, 64)), 64);
        v128.store(at, mulAdd(value, d5, v128.load(at, 80)), 80);
        v128.store(at, mulAdd(value, d6, v128.load(at, 96)), 96);
        v128.store(at, mulAdd(value, d7, v128.load(at, 112)), 112);
      }
    }
  }
}

/**
 * out += dense × rightᵀ, only where `sparse` has an entry. That is an input's gradient, which is not needed where ReLU
 * or dropout made the input zero. `dense` has no gap between rows.
 */
export function multiplySampled(
  sparse: usize,
  rows: usize,
  dense: usize,
  width: usize,
  right: usize,
  rightStride: usize,
  out: usize,
  outStride: usize,
): void {
  for (let panel: usize = 0; panel < 4 * width; panel += PANEL_BYTES) {
    const weights = right + panel;
    let entry = rowStart(sparse, 0);
    for (let row: usize = 0; row < rows; row++) {
      const from = dense + 4 * row * width + panel;
      const sums = out + row * outStride;
      const d0 = v128.load(from);
      const d1 = v128.load(from, 16);
      const d2 = v128.load(from, 32);
      const d3 = v128.load(from, 48);
      const d4 = v128.load(from, 64);
      const d5 = v128.load(from, 80);
      const d6 = v128.load(from, 96);
      const d7 = v128.load(from, 112);
      for (const end = rowStart(sparse, row + 1); entry < end; entry += ENTRY_BYTES) {
        const column = columnOf(entry);
        const at = weights + column * rightStride;
        let sum = f32x4.add(f32x4.mul(d0, v128.load(at)), f32x4.mul(d1, v128.load(at, 16)));
        sum = f32x4.add(sum, mulAdd(d2, v128.load(at, 32), f32x4.mul(d3, v128.load(at, 48))));
        // Never true, as in `product`; using the sum keeps V8 from moving it past here.
        if (at === 0) v128.store(0, sum);
        sum = f32x4.add(sum, mulAdd(d4, v128.load(at, 64), f32x4.mul(d5, v128.load(at, 80))));
        sum = f32x4.add(sum, mulAdd(d6, v128.load(at, 96), f32x4.mul(d7, v128.load(at, 112))));
        const to = sums + 4 * column;
        store<f32>(to, load<f32>(to) + f32x4.extract_lane(laneSum(sum), 0));
      }
    }
  }
}
