// A dense layer, ReLU and pooling in one, for training. A track is `points` consecutive rows. The layer's outputs are
// never stored: `masks` keeps a word for each row and panel, whose bits mark the units that reached the pooled vector.
import { endRow, PANEL, PANEL_BYTES, putEntry, relu, rowStart, signBits } from "./layout";
import { multiply } from "./sparse-product";

/** Half a panel: the units whose signs fit one `signBits`. */
const HALF_BYTES: usize = 64;

/** pooled = the mean or maximum, over each track, of relu(sparse × kernel + bias). `scratch` holds one panel of a track. */
export function multiplyAndPool(
  sparse: usize,
  tracks: usize,
  points: usize,
  kernel: usize,
  kernelStride: usize,
  width: usize,
  bias: usize,
  maximum: bool,
  scratch: usize,
  pooled: usize,
  pooledStride: usize,
  masks: usize,
): void {
  const maskStride = width / 8;
  for (let track: usize = 0; track < tracks; track++) {
    const rows = sparse + 4 * track * points;
    for (let at: usize = 0; at < 4 * width; at += PANEL_BYTES) {
      multiply(rows, points, kernel + at, kernelStride, PANEL, bias + at, 0, scratch, PANEL_BYTES);
      for (let half: usize = 0; half < PANEL_BYTES; half += HALF_BYTES) {
        const out = pooled + track * pooledStride + at + half;
        const mask = masks + track * points * maskStride + (at + half) / 32;
        if (maximum) poolMaximum(scratch + half, points, out, mask, maskStride);
        else poolAverage(scratch + half, points, out, mask, maskStride);
      }
    }
  }
}

function poolAverage(z: usize, points: usize, out: usize, mask: usize, maskStride: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (const end = z + points * PANEL_BYTES; z < end; z += PANEL_BYTES, mask += maskStride) {
    const za = v128.load(z);
    const zb = v128.load(z, 16);
    const zc = v128.load(z, 32);
    const zd = v128.load(z, 48);
    store<u16>(mask, ~signBits(za, zb, zc, zd));
    a = f32x4.add(a, relu(za));
    b = f32x4.add(b, relu(zb));
    c = f32x4.add(c, relu(zc));
    d = f32x4.add(d, relu(zd));
  }
  const share = f32x4.splat(1 / <f32>points);
  v128.store(out, f32x4.mul(a, share));
  v128.store(out, f32x4.mul(b, share), 16);
  v128.store(out, f32x4.mul(c, share), 32);
  v128.store(out, f32x4.mul(d, share), 48);
}

/** Of points that tie for a unit's maximum, the first takes the gradient. */
function poolMaximum(z: usize, points: usize, out: usize, mask: usize, maskStride: usize): void {
  const end = z + points * PANEL_BYTES;
  for (let at: usize = 0; at < HALF_BYTES; at += 16) {
    let highest = f32x4.splat(0);
    for (let row = z + at; row < end; row += PANEL_BYTES) highest = f32x4.pmax(highest, v128.load(row));
    v128.store(out + at, highest);
  }
  for (let taken: u32 = 0; z < end; z += PANEL_BYTES, mask += maskStride) {
    const equal = signBits(
      f32x4.eq(v128.load(z), v128.load(out)),
      f32x4.eq(v128.load(z, 16), v128.load(out, 16)),
      f32x4.eq(v128.load(z, 32), v128.load(out, 32)),
      f32x4.eq(v128.load(z, 48), v128.load(out, 48)),
    );
    store<u16>(mask, equal & ~taken);
    taken |= equal;
  }
}

/**
 * Takes the pooled vector's gradient back to the points, as a sparse matrix, and adds each column's total to `sums`.
 * For a maximum, a row lists the units that its point won. For a mean, it lists only the change from the point before,
 * which is where a unit turns on or off: about once a track, rather than at every point.
 */
export function unpool(
  gradient: usize,
  gradientStride: usize,
  masks: usize,
  tracks: usize,
  points: usize,
  width: usize,
  maximum: bool,
  sparse: usize,
  sums: usize,
): void {
  const maskStride = width / 8;
  const share: f32 = maximum ? 1 : 1 / <f32>points;
  let entry = rowStart(sparse, 0);
  for (let track: usize = 0; track < tracks; track++, gradient += gradientStride) {
    for (let point: usize = 0; point < points; point++) {
      const reach: f32 = maximum ? 1 : <f32>(points - point);
      for (let first: usize = 0; first < width; first += PANEL, masks += 4) {
        const mask = load<u32>(masks);
        for (
          let changed = maximum || point === 0 ? mask : mask ^ load<u32>(masks - maskStride);
          changed;
          changed &= changed - 1
        ) {
          const bit = ctz(changed);
          const unit = first + bit;
          const value = reinterpret<f32>(load<u32>(gradient + 4 * unit) ^ ((~mask >> bit) << 31)) * share;
          entry = putEntry(entry, unit, value);
          store<f32>(sums + 4 * unit, load<f32>(sums + 4 * unit) + value * reach);
        }
      }
      endRow(sparse, track * points + point, entry);
    }
  }
}

/** Replaces each row by `start` plus the sum of its track's rows up to it or, `backwards`, from it on. */
export function runningSums(
  from: usize,
  tracks: usize,
  points: usize,
  width: usize,
  start: usize,
  backwards: bool,
  out: usize,
): void {
  const bytes: usize = 4 * width;
  const step = backwards ? 0 - bytes : bytes;
  for (let track: usize = 0; track < tracks; track++) {
    const first = (track * points + (backwards ? points - 1 : 0)) * bytes;
    for (let column: usize = 0; column < bytes; column += 16) {
      let sum = v128.load(start + column);
      for (let point: usize = 0, at = first + column; point < points; point++, at += step) {
        sum = f32x4.add(sum, v128.load(from + at));
        v128.store(out + at, sum);
      }
    }
  }
}
