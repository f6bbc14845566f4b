import { mulAdd } from "./layout";

/** The moments of a dead unit stop here rather than decay into denormal numbers, which are slow. */
const FLOOR: f32 = 1e-30;

/**
 * One Adam update, which also clears the gradient. `values` is followed by three more blocks of `bytes`: the gradient
 * and its two moments. The caller folds the bias corrections into `rate` and `epsilon`.
 */
export function adam(values: usize, bytes: usize, rate: f32, beta1: f32, beta2: f32, epsilon: f32): void {
  const floor = f32x4.splat(FLOOR);
  const rates = f32x4.splat(-rate);
  const epsilons = f32x4.splat(epsilon);
  const keepFirst = f32x4.splat(beta1);
  const keepSecond = f32x4.splat(beta2);
  const takeFirst = f32x4.splat(1 - beta1);
  const takeSecond = f32x4.splat(1 - beta2);
  for (let at = values, end = values + bytes; at < end; at += 16) {
    const gradient = v128.load(at + bytes);
    const mean = mulAdd(v128.load(at + 2 * bytes), keepFirst, f32x4.mul(gradient, takeFirst));
    const first = v128.and(mean, f32x4.gt(f32x4.abs(mean), floor));
    const second = mulAdd(
      v128.load(at + 3 * bytes),
      keepSecond,
      mulAdd(f32x4.mul(gradient, gradient), takeSecond, floor),
    );
    v128.store(at, mulAdd(f32x4.div(first, f32x4.add(f32x4.sqrt(second), epsilons)), rates, v128.load(at)));
    v128.store(at + bytes, f32x4.splat(0));
    v128.store(at + 2 * bytes, first);
    v128.store(at + 3 * bytes, second);
  }
}
