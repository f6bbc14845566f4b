import { endRow, held, laneSum, mulAdd, rowStart } from "./layout";
import { append } from "./sparse";

/** Adding 1.5 × 2²³ rounds a float to a whole number, which is then the difference between their bit patterns. */
function roundScaled(values: v128, factor: v128, magic: v128): v128 {
  return i32x4.sub(mulAdd(values, factor, magic), magic);
}

/**
 * As `compact`, for the integer product: each row is scaled to the Euclidean length `length` and rounded, and an entry
 * holds two neighbouring 16-bit values. `scales` gets what one unit of each row is worth, and `variances` gains its
 * square times `noiseGain`.
 */
export function quantize(
  from: usize,
  stride: usize,
  rows: usize,
  width: usize,
  floor: f32,
  sparse: usize,
  length: f32,
  scales: usize,
  noiseGain: f32,
  variances: usize,
): void {
  const floors = f32x4.splat(floor);
  const four = held(i32x4.splat(4));
  const magic = held(f32x4.splat(12582912));
  for (let row: usize = 0; row < rows; row++) {
    const scale = rowLength(from + row * stride, width, floors) / length;
    store<f32>(scales + 4 * row, scale);
    store<f32>(variances + 4 * row, load<f32>(variances + 4 * row) + noiseGain * scale * scale);
  }
  let entry = rowStart(sparse, 0);
  for (let row: usize = 0; row < rows; row++, from += stride) {
    const factor = f32x4.splat(1 / load<f32>(scales + 4 * row));
    let column = i32x4.splat(0);
    for (let at = from, end = from + 4 * width; at < end; at += 32) {
      const low = roundScaled(f32x4.pmax(floors, v128.load(at)), factor, magic);
      const high = roundScaled(f32x4.pmax(floors, v128.load(at, 16)), factor, magic);
      entry = append(entry, i16x8.narrow_i32x4_s(low, high), column);
      column = i32x4.add(column, four);
    }
    endRow(sparse, row, entry);
  }
}

/** Never below the true length, even where squares underflow, and never zero. */
function rowLength(from: usize, width: usize, floors: v128): f32 {
  let even = f32x4.splat(1e-30);
  let odd = even;
  for (let at = from, end = from + 4 * width; at < end; at += 32) {
    const low = f32x4.pmax(floors, v128.load(at));
    const high = f32x4.pmax(floors, v128.load(at, 16));
    even = mulAdd(low, low, even);
    odd = mulAdd(high, high, odd);
  }
  return sqrt(f32x4.extract_lane(laneSum(f32x4.add(even, odd)), 0));
}
