// From a track's points to the head's input. `inputs` is [tracks, points, 2], and `out` has a row for each track.
import { relu } from "./layout";
import { findRegions, valueAt } from "./regions";

/** Points pooled in one pass over the units; their coordinates fill eight registers. */
const GROUP: usize = 4;

// AssemblyScript specialises on types only, so a type stands for each kind of pooling.
type Sum = i32;
type Maximum = f32;

function combine<Pooling>(a: v128, b: v128): v128 {
  return isFloat<Pooling>() ? f32x4.pmax(a, b) : f32x4.add(a, b);
}

function activation<Pooling>(map: usize, x: v128, y: v128): v128 {
  // The maximum starts from zero, which is its ReLU.
  return isFloat<Pooling>() ? valueAt(map, x, y) : f32x4.pmax(valueAt(map, x, y), f32x4.splat(0));
}

function poolGroup<Pooling>(maps: usize, xy: usize, width: usize, out: usize): void {
  const x0 = v128.load32_splat(xy);
  const y0 = v128.load32_splat(xy, 4);
  const x1 = v128.load32_splat(xy, 8);
  const y1 = v128.load32_splat(xy, 12);
  const x2 = v128.load32_splat(xy, 16);
  const y2 = v128.load32_splat(xy, 20);
  const x3 = v128.load32_splat(xy, 24);
  const y3 = v128.load32_splat(xy, 28);
  let map0 = <usize>load<u32>(maps);
  let map1 = <usize>load<u32>(maps, 4);
  let map2 = <usize>load<u32>(maps, 8);
  let map3 = <usize>load<u32>(maps, 12);
  for (const end = out + 4 * width; out < end; out += 16, map0 += 48, map1 += 48, map2 += 48, map3 += 48) {
    const first = combine<Pooling>(activation<Pooling>(map0, x0, y0), activation<Pooling>(map1, x1, y1));
    const second = combine<Pooling>(activation<Pooling>(map2, x2, y2), activation<Pooling>(map3, x3, y3));
    v128.store(out, combine<Pooling>(v128.load(out), combine<Pooling>(first, second)));
  }
}

/**
 * The sum or maximum of the last point layer over each track. `found` is a list with a word for each point, which the
 * caller pads to a multiple of four with a map of zeros.
 */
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
    for (let at: usize = 0; at < 4 * width; at += 16) v128.store(out + at, f32x4.splat(0));
    for (let point: usize = 0; point < points; point += GROUP) {
      if (maximum) poolGroup<Maximum>(found + 4 * point, inputs + 8 * point, width, out);
      else poolGroup<Sum>(found + 4 * point, inputs + 8 * point, width, out);
    }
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
