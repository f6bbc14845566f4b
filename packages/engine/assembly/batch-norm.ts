// The passes of batch norm over a batch. `z` is the norm's input, with no gap between rows; the rest are vectors with a
// value for each column, unless they have a stride.
import { addTo, mulAdd } from "./layout";

/** Each column's mean and variance. Sums are taken around the first row, which keeps the digits of a small variance. */
export function columnMoments(z: usize, rows: usize, width: usize, mean: usize, variance: usize): void {
  const bytes: usize = 4 * width;
  memory.fill(mean, 0, bytes);
  memory.fill(variance, 0, bytes);
  for (let row = z, end = z + rows * bytes; row < end; row += bytes) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const offset = f32x4.sub(v128.load(row + at), v128.load(z + at));
      addTo(mean + at, offset);
      addTo(variance + at, f32x4.mul(offset, offset));
    }
  }
  const share = f32x4.splat(1 / <f32>rows);
  for (let at: usize = 0; at < bytes; at += 16) {
    const offset = f32x4.mul(v128.load(mean + at), share);
    v128.store(mean + at, f32x4.add(offset, v128.load(z + at)));
    v128.store(variance + at, f32x4.sub(f32x4.mul(v128.load(variance + at), share), f32x4.mul(offset, offset)));
  }
}

/** out = max(floor, z × scale + shift) */
export function activate(
  z: usize,
  rows: usize,
  width: usize,
  scale: usize,
  shift: usize,
  floor: f32,
  out: usize,
  outStride: usize,
): void {
  const bytes: usize = 4 * width;
  const floors = f32x4.splat(floor);
  for (const end = z + rows * bytes; z < end; z += bytes, out += outStride) {
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(out + at, f32x4.pmax(floors, mulAdd(v128.load(z + at), v128.load(scale + at), v128.load(shift + at))));
    }
  }
}

/** Zeroes a share `rate` of the values, chosen by hashing a counter that starts at `seed`, and scales up the rest. */
export function dropOut(values: usize, count: usize, rate: f32, seed: i32): void {
  const threshold = i32x4.splat(<i32>((<f64>rate - 0.5) * 4294967296));
  const boost = f32x4.splat(1 / (1 - rate));
  const golden = i32x4.splat(0x9e3779b9);
  const stride = i32x4.shl(golden, 2);
  const first = i32x4.splat(0x85ebca6b);
  const second = i32x4.splat(0xc2b2ae35);
  let counter = i32x4.add(i32x4.splat(seed), i32x4.mul(i32x4(0, 1, 2, 3), golden));
  for (let at = values, end = values + 4 * count; at < end; at += 16) {
    const mixed = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), first);
    const hash = i32x4.mul(v128.xor(mixed, i32x4.shr_u(mixed, 13)), second);
    v128.store(at, v128.and(f32x4.mul(v128.load(at), boost), i32x4.gt_s(hash, threshold)));
    counter = i32x4.add(counter, stride);
  }
}

/**
 * Takes `gradient` back through dropout and ReLU, in place: it is scaled by `boost`, and cleared where `out` is zero.
 * `sums` gets each column's total, and `moments` its total times z − mean.
 */
export function maskAndSum(
  gradient: usize,
  out: usize,
  stride: usize,
  boost: f32,
  z: usize,
  rows: usize,
  width: usize,
  mean: usize,
  sums: usize,
  moments: usize,
): void {
  const bytes: usize = 4 * width;
  const boosts = f32x4.splat(boost);
  memory.fill(sums, 0, bytes);
  memory.fill(moments, 0, bytes);
  for (const end = z + rows * bytes; z < end; z += bytes, gradient += stride, out += stride) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const passed = f32x4.ne(v128.load(out + at), f32x4.splat(0));
      const value = v128.and(f32x4.mul(v128.load(gradient + at), boosts), passed);
      v128.store(gradient + at, value);
      addTo(sums + at, value);
      addTo(moments + at, f32x4.mul(value, f32x4.sub(v128.load(z + at), v128.load(mean + at))));
    }
  }
}

/** gradient = scale × (gradient + slope × (z − mean) + offset), in place: the way back through the batch's statistics. */
export function throughStatistics(
  gradient: usize,
  z: usize,
  rows: usize,
  width: usize,
  mean: usize,
  scale: usize,
  slope: usize,
  offset: usize,
): void {
  const bytes: usize = 4 * width;
  for (const end = z + rows * bytes; z < end; z += bytes, gradient += bytes) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const centred = f32x4.sub(v128.load(z + at), v128.load(mean + at));
      const correction = mulAdd(centred, v128.load(slope + at), v128.load(offset + at));
      v128.store(gradient + at, f32x4.mul(f32x4.add(v128.load(gradient + at), correction), v128.load(scale + at)));
    }
  }
}
