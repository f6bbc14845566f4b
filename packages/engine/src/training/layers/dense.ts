import { type Matrix, roundUp } from "../../kernels/arena.js";
import { LINEAR } from "../../kernels/instantiate.js";
import type { DenseLayer } from "../../network.js";
import type { Signal, Stage, Workspace } from "./stage.js";

/** Inputs are taken this many at a time, so that a panel of their weights stays in the cache. */
const CHUNK = 320;

/**
 * output = input × kernel + bias, skipping the input's zeros. It leaves the bias's gradient alone, since a batch
 * norm's beta does that job. The network's own input has no gradient.
 */
export function sparseInputStage(
  { arena, parameters }: Workspace,
  { name, inputs }: DenseLayer,
  input: { readonly values: Matrix; readonly gradient?: Matrix },
  output: Signal,
): Stage {
  const { kernels } = arena;
  const kernel = parameters.get(`${name}/kernel`);
  const bias = parameters.get(`${name}/bias`);
  const { at, rows, width, stride } = output.values;
  const chunks = Array.from({ length: Math.ceil(inputs / CHUNK) }, (_, i) => {
    const columns = roundUp(Math.min(CHUNK, inputs - i * CHUNK), 4);
    return { columns, sparse: arena.sparse(rows, columns), offset: 4 * i * CHUNK, row: i * CHUNK * kernel.stride };
  });
  return {
    forward() {
      for (const { columns, sparse, offset, row } of chunks) {
        kernels.compact(input.values.at + offset, input.values.stride, rows, columns, LINEAR, sparse);
        kernels.multiply(
          sparse,
          rows,
          kernel.at + row,
          kernel.stride,
          width,
          offset ? at : bias.at,
          offset && stride,
          at,
          stride,
        );
      }
    },
    backward() {
      const from = output.gradient.at;
      const to = input.gradient;
      if (to) arena.view(to).fill(0);
      for (const { sparse, offset, row } of chunks) {
        kernels.multiplyTransposed(sparse, rows, from, width, kernel.gradient.at + row, kernel.stride);
        if (to)
          kernels.multiplySampled(sparse, rows, from, width, kernel.at + row, kernel.stride, to.at + offset, to.stride);
      }
    },
  };
}

/** As {@link sparseInputStage}, for an input with too few zeros to skip. */
export function denseInputStage(
  { arena, parameters }: Workspace,
  { name, inputs }: DenseLayer,
  input: Signal,
  output: Signal,
): Stage {
  const { multiplyDense, transpose } = arena.kernels;
  const kernel = parameters.get(`${name}/kernel`);
  const bias = parameters.get(`${name}/bias`);
  const { at, rows, width, stride } = output.values;
  const [x, dx, dy, dw] = [input.values, input.gradient, output.gradient, kernel.gradient];
  const transposed = arena.weights(width, inputs);
  const zeros = arena.vector(inputs);
  return {
    forward: () =>
      multiplyDense(x.at, x.stride, 4, rows, inputs, kernel.at, kernel.stride, width, bias.at, 0, at, stride),
    backward() {
      multiplyDense(x.at, 4, x.stride, inputs, rows, dy.at, stride, width, dw.at, dw.stride, dw.at, dw.stride);
      // The last block of four may run into the gradient behind the kernel, and then fills columns that nothing reads.
      transpose(kernel.at, kernel.stride, inputs, width, transposed.at, transposed.stride);
      multiplyDense(
        dy.at,
        stride,
        4,
        rows,
        width,
        transposed.at,
        transposed.stride,
        dx.width,
        zeros.at,
        0,
        dx.at,
        dx.stride,
      );
    },
  };
}
