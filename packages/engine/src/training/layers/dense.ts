import { type Matrix, roundUp } from "../../kernels/arena.js";
import { LINEAR } from "../../kernels/instantiate.js";
import type { DenseLayer } from "../../network.js";
import type { Signal, Stage, Workspace } from "./stage.js";

/** Inputs are taken this many at a time, so that a panel of their weights stays in the cache. */
const CHUNK = 320;

/**
 * output = input × kernel + bias. It leaves the bias's gradient alone, since that is zero before a batch norm. The
 * network's own input has no gradient.
 */
export function denseStage(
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
