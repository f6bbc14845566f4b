// From a track's points to the head's input. `inputs` is [tracks, points, 2], and `out` has a row for each track.
import { mulAdd, relu } from "./layout";
import { findRegions, valueAt } from "./regions";

// AssemblyScript specialises on types only, so a type stands for each kind of pooling.
type Sum = i32;
type Maximum = f32;

/** The maximum starts from zero, which is its ReLU. */
function pool<Pooling>(pooled: v128, value: v128): v128 {
  return isFloat<Pooling>() ? f32x4.pmax(value, pooled) : f32x4.add(pooled, f32x4.pmax(value, f32x4.splat(0)));
}

/** Pools 16 units at a time, in registers. */
function poolTrack<Pooling>(track: usize, points: usize, width: usize, found: usize, out: usize): void {
  const end = found + 4 * points;
  for (let offset: usize = 0; offset < 12 * width; offset += 192, out += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let maps = found, point = track; maps < end; maps += 4, point += 8) {
      const map = offset + load<u32>(maps);
      const x = v128.load32_splat(point);
      const y = v128.load32_splat(point, 4);
      a = pool<Pooling>(a, mulAdd(v128.load(map), x, mulAdd(v128.load(map, 16), y, v128.load(map, 32))));
      b = pool<Pooling>(b, mulAdd(v128.load(map, 48), x, mulAdd(v128.load(map, 64), y, v128.load(map, 80))));
      // Never true, as in sparse-product.ts.
      if (map === 0) break;
      c = pool<Pooling>(c, mulAdd(v128.load(map, 96), x, mulAdd(v128.load(map, 112), y, v128.load(map, 128))));
      d = pool<Pooling>(d, mulAdd(v128.load(map, 144), x, mulAdd(v128.load(map, 160), y, v128.load(map, 176))));
    }
    v128.store(out, a);
    v128.store(out, b, 16);
    v128.store(out, c, 32);
    v128.store(out, d, 48);
  }
}

/** The sum or maximum of the last point layer over each track. `found` is room for a word for each point. */
export function poolPoints(
  inputs: usize,
  tracks: usize,
  points: usize,
  width: usize,
  maximum: bool,
  found: usize,
  out: usize,
  outStride: usize,
): void {
  for (let track: usize = 0; track < tracks; track++, inputs += 8 * points, out += outStride) {
    findRegions(inputs, points, found);
    if (maximum) poolTrack<Maximum>(inputs, points, width, found, out);
    else poolTrack<Sum>(inputs, points, width, found, out);
  }
}

/** The last point layer's outputs, point after point. */
export function flattenPoints(
  inputs: usize,
  tracks: usize,
  points: usize,
  width: usize,
  found: usize,
  out: usize,
  outStride: usize,
): void {
  for (let track: usize = 0; track < tracks; track++, out += outStride) {
    findRegions(inputs, points, found);
    let to = out;
    for (let point: usize = 0; point < points; point++, inputs += 8) {
      const x = v128.load32_splat(inputs);
      const y = v128.load32_splat(inputs, 4);
      let map = <usize>load<u32>(found + 4 * point);
      for (const end = to + 4 * width; to < end; to += 16, map += 48) v128.store(to, relu(valueAt(map, x, y)));
    }
  }
}

/** The steps between consecutive points: dx0, dy0, dx1, … */
export function pointSteps(inputs: usize, tracks: usize, points: usize, out: usize, outStride: usize): void {
  for (let track: usize = 0; track < tracks; track++, inputs += 8 * points, out += outStride) {
    for (let at: usize = 0; at < 8 * (points - 1); at += 8) {
      v128.store64_lane(out + at, f32x4.sub(v128.load64_zero(inputs + at, 8), v128.load64_zero(inputs + at)), 0);
    }
  }
}
