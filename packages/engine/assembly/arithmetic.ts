// What the products do with each value: `T` is f32, or i16 for pairs of 16-bit integers.
import { mulAdd } from "./layout";

/** sum + value × weights: four floats, or the dot products of four pairs of 16-bit integers. */
export function accumulate<T>(sum: v128, value: v128, weights: v128): v128 {
  return isFloat<T>() ? mulAdd(value, weights, sum) : i32x4.add(sum, i32x4.dot_i16x8_s(weights, value));
}

/** start + sum, after turning an integer sum back into a float. */
export function finish<T>(start: v128, sum: v128, rowScale: v128, columnScale: usize): v128 {
  if (isFloat<T>()) return f32x4.add(start, sum);
  return mulAdd(f32x4.mul(f32x4.convert_i32x4_s(sum), rowScale), v128.load(columnScale), start);
}
