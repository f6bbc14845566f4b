import type { FoldedLayer } from "../weights.js";

/**
 * One dispatch. Its shader's bindings are the previous stage's rows, its own rows, and then its `weights` in order. A
 * row belongs to one track. Shaders work on whole tiles of rows and check no count: the spare rows are never read back.
 */
export interface Stage {
  readonly code: string;
  readonly weights: readonly Float32Array[];
  /** The numbers in each row that it writes, padding included. */
  readonly width: number;
  /** It runs as [tracks / `tracksPerGroup`, `columnGroups`] workgroups. */
  readonly tracksPerGroup: number;
  readonly columnGroups: number;
}

/** Every buffer holds a multiple of this many rows, and every stage's `tracksPerGroup` divides it. */
export const ROW_TILE = 64;

/** Within the 128 invocations a workgroup that every WebGPU device allows. */
export const THREADS = 128;

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** `count` lines of WGSL. Unrolled names stay in registers, where an indexed array may not. */
export const unroll = (count: number, line: (i: number) => string, separator = "\n"): string =>
  Array.from({ length: count }, (_, i) => line(i)).join(separator);

/** A layer's kernel and bias, with zeros up to [inputs, units]. */
export function padLayer(layer: FoldedLayer, inputs: number, units: number): [Float32Array, Float32Array] {
  const [kernel, bias] = [new Float32Array(inputs * units), new Float32Array(units)];
  for (let row = 0; row < layer.inputs; row++) {
    kernel.set(layer.kernel.subarray(row * layer.units, (row + 1) * layer.units), row * units);
  }
  bias.set(layer.bias);
  return [kernel, bias];
}
