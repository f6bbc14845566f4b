import { laneSum, mulAdd } from "./layout";

/** Logits further than this below the top are raised to it, which keeps denormal numbers out of the gradients. */
const LOWEST: f32 = -30;

/** eˣ for x from LOWEST to 0, within 3e-6 of itself: 2ⁿ, written into the exponent, times a Taylor series. */
function exp(x: v128): v128 {
  const magic = f32x4.splat(12582912);
  const rounded = mulAdd(x, f32x4.splat(<f32>Math.LOG2E), magic);
  const rest = mulAdd(f32x4.sub(rounded, magic), f32x4.splat(<f32>-Math.LN2), x);
  let series = mulAdd(rest, f32x4.splat(1.0 / 120), f32x4.splat(1.0 / 24));
  series = mulAdd(series, rest, f32x4.splat(1.0 / 6));
  series = mulAdd(series, rest, f32x4.splat(0.5));
  series = mulAdd(series, rest, f32x4.splat(1));
  series = mulAdd(series, rest, f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(rounded, 23));
}

/**
 * Writes each row's probabilities to `out`, with no gap between rows, and its highest one to `tops`. The logits' padding
 * must be far below every logit, and `out` needs three values of slack.
 */
export function softmax(logits: usize, stride: usize, rows: usize, classes: usize, out: usize, tops: usize): void {
  const bytes: usize = 4 * classes;
  for (let row: usize = 0; row < rows; row++, logits += stride, out += bytes) {
    let top = v128.load(logits);
    for (let at: usize = 16; at < bytes; at += 16) top = f32x4.pmax(top, v128.load(logits + at));
    top = f32x4.pmax(top, f32x4.shuffle(top, top, 2, 3, 0, 1));
    top = f32x4.pmax(top, f32x4.shuffle(top, top, 1, 0, 3, 2));
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const power = exp(f32x4.pmax(f32x4.sub(v128.load(logits + at), top), f32x4.splat(LOWEST)));
      v128.store(out + at, power);
      sum = f32x4.add(sum, power);
    }
    const share = f32x4.div(f32x4.splat(1), laneSum(sum));
    for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, f32x4.mul(v128.load(out + at), share));
    v128.store32_lane(tops + 4 * row, share, 0);
  }
}
