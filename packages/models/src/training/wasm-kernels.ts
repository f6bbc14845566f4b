// tfjs's wasm backend is built for inference: it lacks a convolution's filter gradient, and computes a transposed
// product and a convolution's input gradient in plain loops. These kernels restate all three as the forward operations
// that it runs with SIMD. They cover what this package's networks use: matrices, and "same" convolutions of stride 1.
import {
  BatchMatMul,
  type BatchMatMulAttrs,
  Conv2DBackpropFilter,
  type Conv2DBackpropFilterAttrs,
  Conv2DBackpropInput,
  concat,
  conv2d,
  fused,
  getBackend,
  getKernel,
  type KernelFunc,
  matMul,
  pad,
  registerKernel,
  reshape,
  reverse,
  slice,
  type Tensor,
  type Tensor4D,
  tidy,
  transpose,
  unregisterKernel,
} from "@tensorflow/tfjs-core";

type Kernel = (inputs: Record<string, Tensor4D>, attributes: never) => Tensor;

const KERNELS: Record<string, Kernel> = {
  [BatchMatMul]: ({ a, b }, { transposeA, transposeB }: BatchMatMulAttrs) =>
    fused.matMul({ a: transposeA ? transposeMatrix(a) : a, b: transposeB ? transposeMatrix(b) : b }),

  [Conv2DBackpropInput]: ({ dy, filter }) => {
    const flipped = transpose(reverse(filter, [0, 1]), [0, 1, 3, 2]);
    const [rows, columns] = [samePadding(filter.shape[0]), samePadding(filter.shape[1])];
    return conv2d(dy, flipped, 1, [
      [0, 0],
      [rows[1], rows[0]],
      [columns[1], columns[0]],
      [0, 0],
    ]);
  },

  [Conv2DBackpropFilter]: ({ x, dy }, { filterShape }: Conv2DBackpropFilterAttrs) => {
    const [height, width, channels, filters] = filterShape;
    // With both padded to one size and read as a list of pixels, a shifted picture is one quick, contiguous slice.
    const pixels = reshape(pad(x, [[0, 0], samePadding(height), samePadding(width), [0, 0]]), [-1, channels]);
    const slopes = reshape(
      pad(dy, [
        [0, 0],
        [0, height - 1],
        [0, width - 1],
        [0, 0],
      ]),
      [-1, filters],
    );
    const offsets = Array.from(
      { length: height * width },
      (_, i) => Math.floor(i / width) * (x.shape[2] + width - 1) + (i % width),
    );
    const length = pixels.shape[0] - Math.max(...offsets);
    const shifted = concat(offsets.map((offset) => transpose(slice(pixels, offset, length))));
    return reshape(matMul(shifted, slice(slopes, 0, length)), filterShape);
  },
};

const transposeMatrix = (matrix: Tensor): Tensor => transpose(matrix, matrix.rank === 2 ? [1, 0] : [0, 2, 1]);

const samePadding = (size: number): [number, number] => [Math.floor((size - 1) / 2), Math.floor(size / 2)];

/** Runs synchronous `work` with these kernels, and then puts tfjs's own back for the rest of the consumer's program. */
export function withTrainingKernels<Result>(work: () => Result): Result {
  const backendName = getBackend();
  if (backendName !== "wasm") return work();
  const originals = Object.keys(KERNELS).flatMap((name) => getKernel(name, backendName) ?? []);
  for (const { kernelName } of originals) unregisterKernel(kernelName, backendName);
  for (const [kernelName, kernel] of Object.entries(KERNELS)) {
    const kernelFunc: KernelFunc = ({ inputs, attrs }) =>
      tidy(() => kernel(inputs as Record<string, Tensor4D>, attrs as never));
    registerKernel({ kernelName, backendName, kernelFunc });
  }
  try {
    return work();
  } finally {
    for (const kernelName of Object.keys(KERNELS)) unregisterKernel(kernelName, backendName);
    for (const original of originals) registerKernel(original);
  }
}
