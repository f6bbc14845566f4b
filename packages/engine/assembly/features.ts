// From a track's points to the head's input. `inputs` is [tracks, points, 2], and `out` has a row for each track.
import { findRegions } from "./grid";
import { held, relu } from "./layout";
import { BLOCK_BYTES, BLOCK_OFFSET, LEAF_END, valueAt } from "./regions";

// AssemblyScript specialises on types only, so a type stands for each kind of pooling.
type Sum = i32;
type Maximum = f32;

/** The maximum starts from zero, which is its ReLU. */
function pool<Pooling>(pooled: v128, value: v128): v128 {
  return isFloat<Pooling>() ? f32x4.pmax(value, pooled) : f32x4.add(pooled, relu(value));
}

function poolTrack<Pooling>(track: usize, points: usize, found: usize, out: usize, pointStride: usize): void {
  for (let at: usize = 0; at < 8 * points; at += 8, out += pointStride) {
    const x = v128.load32_splat(track + at);
    const y = v128.load32_splat(track + at, 4);
    let block = <usize>load<u32>(found + at);
    const end = <usize>load<u32>(block, LEAF_END);
    do {
      const to = out + load<u32>(block, BLOCK_OFFSET);
      v128.store(to, pool<Pooling>(v128.load(to), valueAt(block, x, y)));
      block += BLOCK_BYTES;
    } while (block < end);
  }
}

/**
 * The sum or maximum of the last point layer over each track. With a `pointStride`, each point's outputs go that much
 * further along the row instead. `found` is room for two words for each point.
 */
export function poolPoints(
  inputs: usize,
  tracks: usize,
  points: usize,
  maximum: bool,
  found: usize,
  out: usize,
  outStride: usize,
  pointStride: usize,
): void {
  memory.fill(out, 0, tracks * outStride);
  for (let track: usize = 0; track < tracks; track++, inputs += 8 * points, out += outStride) {
    findRegions(inputs, points, found);
    if (maximum) poolTrack<Maximum>(inputs, points, found, out, pointStride);
    else poolTrack<Sum>(inputs, points, found, out, pointStride);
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

/** The largest magnitude among `count` values, rounded up to a multiple of four; NaN if any is. */
export function largestMagnitude(values: usize, count: usize): f32 {
  // As whole numbers, magnitudes keep their order, and NaN is above them all.
  const unsigned = held(i32x4.splat(0x7fffffff));
  let top = i32x4.splat(0);
  for (const end = values + 4 * count; values < end; values += 16) {
    top = i32x4.max_s(top, v128.and(v128.load(values), unsigned));
  }
  top = i32x4.max_s(top, i32x4.shuffle(top, top, 2, 3, 0, 1));
  return f32x4.extract_lane(i32x4.max_s(top, i32x4.shuffle(top, top, 1, 0, 3, 2)), 0);
}
