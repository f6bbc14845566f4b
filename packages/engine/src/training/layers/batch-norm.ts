import type { Matrix } from "../../kernels/arena.js";
import { BATCH_NORM, type NormLayer } from "../../network.js";
import type { Signal, Stage, Workspace } from "./stage.js";

/** A batch norm's arithmetic on whole columns; each field has a value for each unit. */
export interface Statistics {
  /** The caller fills these two from the batch's z, unless it is frozen, then calls `forward`. */
  readonly mean: Matrix;
  readonly variance: Matrix;
  /** y = z × scale + shift */
  readonly scale: Matrix;
  readonly shift: Matrix;
  /** The caller fills these two with Σ dy and Σ dy (z − mean), then calls `backward`. */
  readonly sums: Matrix;
  readonly moments: Matrix;
  /** dz = scale × (dy + slope × (z − mean) + offset) */
  readonly slope: Matrix;
  readonly offset: Matrix;
  forward(): void;
  backward(): void;
}

export function statistics(workspace: Workspace, { name, units }: NormLayer, rows: number): Statistics {
  const { arena, parameters } = workspace;
  const { epsilon, momentum } = BATCH_NORM;
  const [mean, variance, scale, shift, sums, moments, slope, offset] = Array.from({ length: 8 }, () =>
    arena.vector(units),
  );
  const [gamma, beta, movingMean, movingVariance] = ["gamma", "beta", "moving_mean", "moving_variance"].map((part) =>
    parameters.get(`${name}/${part}`),
  );
  const views = (...matrices: Matrix[]): Float32Array[] => matrices.map((matrix) => arena.view(matrix));
  return {
    ...{ mean, variance, scale, shift, sums, moments, slope, offset },
    forward() {
      const [m, v, g, b, scales, shifts, movingM, movingV] = views(
        mean,
        variance,
        gamma,
        beta,
        scale,
        shift,
        movingMean,
        movingVariance,
      );
      if (workspace.frozen) {
        m.set(movingM.subarray(0, units));
        v.set(movingV.subarray(0, units));
      }
      for (let j = 0; j < units; j++) {
        // Rounding can take a variance of zero just below it.
        v[j] = Math.max(v[j], 0);
        scales[j] = g[j] / Math.sqrt(v[j] + epsilon);
        shifts[j] = b[j] - m[j] * scales[j];
        movingM[j] += (1 - momentum) * (m[j] - movingM[j]);
        movingV[j] += (1 - momentum) * (v[j] - movingV[j]);
      }
    },
    backward() {
      const [v, sum, moment, dGamma, dBeta, slopes, offsets] = views(
        variance,
        sums,
        moments,
        gamma.gradient,
        beta.gradient,
        slope,
        offset,
      );
      // How much each row moved the statistics.
      const share = workspace.frozen ? 0 : 1 / rows;
      for (let j = 0; j < units; j++) {
        dGamma[j] = moment[j] / Math.sqrt(v[j] + epsilon);
        dBeta[j] = sum[j];
        slopes[j] = (-share * moment[j]) / (v[j] + epsilon);
        offsets[j] = -share * sum[j];
      }
    },
  };
}

/**
 * Batch norm of `z`, then `floor` (ReLU or nothing), then dropout. The gradient is worked out in place, so the stage
 * before this one must take `output.gradient` as its own output's.
 */
export function normStage(
  workspace: Workspace,
  layer: NormLayer,
  z: Matrix,
  output: Signal,
  { floor, dropout, isFirst }: { readonly floor: number; readonly dropout: number; readonly isFirst?: boolean },
): Stage {
  const { kernels } = workspace.arena;
  const { at, rows, width } = z;
  const { values, gradient } = output;
  const norm = statistics(workspace, layer, rows);
  const { mean, variance, scale, shift, sums, moments, slope, offset } = norm;
  return {
    forward() {
      if (!workspace.frozen) kernels.columnMoments(at, rows, width, mean.at, variance.at);
      norm.forward();
      kernels.activate(at, rows, width, scale.at, shift.at, floor, values.at, values.stride);
      if (dropout > 0) kernels.dropOut(values.at, rows * width, dropout, workspace.random.integer(2 ** 32) | 0);
    },
    backward() {
      const boost = 1 / (1 - dropout);
      kernels.maskAndSum(gradient.at, values.at, values.stride, boost, at, rows, width, mean.at, sums.at, moments.at);
      norm.backward();
      if (!isFirst) kernels.throughStatistics(gradient.at, at, rows, width, mean.at, scale.at, slope.at, offset.at);
    },
  };
}
