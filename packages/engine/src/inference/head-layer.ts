import { type Arena, type Matrix, roundUp } from "../kernels/arena.js";
import { NO_CLASS } from "../kernels/instantiate.js";
import type { DenseLayer } from "../network.js";
import type { FoldedLayer } from "../weights.js";

/** Inputs are taken this many at a time, so that a panel of their weights fits the first-level cache. */
const CHUNK = 256;

/**
 * Each chunk of a row of inputs, and of a column of weights, is scaled to this Euclidean length before it is rounded.
 * Rounding adds at most √CHUNK / 2 = 8, so every value fits 16 bits and, by the Cauchy-Schwarz inequality, every sum
 * fits 31, whatever the weights.
 */
const LENGTH = 32_000;

/** What the layers of one head share. */
export interface HeadScratch {
  readonly sparse: number;
  readonly scales: Matrix;
  /** For each track, an estimate of the variance that rounding has added to a logit. */
  readonly variances: Matrix;
}

export function headScratch(arena: Arena, rows: number): HeadScratch {
  return { sparse: arena.sparse(rows, CHUNK), scales: arena.vector(rows), variances: arena.vector(rows) };
}

interface Chunk {
  /** The first input, and how many there are with padding. */
  readonly first: number;
  readonly columns: number;
  /** A 32-bit word holds the weights of two neighbouring inputs. */
  readonly pairs: Matrix;
  /** What a weight of 1 is worth in each column. */
  readonly worth: Matrix;
  /** The variance that a logit gains for each squared unit of this chunk's rounded inputs. */
  noise: number;
}

/** One dense layer of the head at inference, in 32-bit floats or in 16-bit integers. */
export class HeadLayer {
  readonly output: Matrix;
  readonly #kernel: Matrix;
  readonly #bias: Matrix;
  readonly #chunks: Chunk[] = [];

  constructor(
    private readonly arena: Arena,
    { inputs, units }: DenseLayer,
    private readonly input: Matrix,
    /** `RELU` or `LINEAR`: what is done to the input first. */
    private readonly floor: number,
    private readonly scratch: HeadScratch,
  ) {
    this.output = arena.matrix(input.rows, units);
    this.#kernel = arena.weights(inputs, units);
    this.#bias = arena.vector(units);
    for (let first = 0; first < inputs; first += CHUNK) {
      const columns = roundUp(Math.min(CHUNK, inputs - first), 8);
      this.#chunks.push({
        first,
        columns,
        pairs: arena.weights(columns / 2, units),
        worth: arena.vector(units),
        noise: 0,
      });
    }
  }

  load({ kernel, bias, units }: FoldedLayer): void {
    this.arena.write(this.#kernel, kernel, units);
    // To a hidden layer's padding, ReLU makes this bias the same as zero.
    this.arena.view(this.#bias).fill(NO_CLASS).set(bias);
  }

  /**
   * Rounds the weights for `runIntegers`. An error of variance 1 in each of this layer's outputs gives a logit the
   * variance `gain`; the result is the same figure for its inputs.
   */
  quantize({ kernel, inputs, units }: FoldedLayer, gain: number): number {
    let inputGain = 0;
    for (const chunk of this.#chunks) {
      const rows = kernel.subarray(chunk.first * units, Math.min(inputs, chunk.first + CHUNK) * units);
      const squares = columnSquares(rows, units);
      const factors = squares.map((square) => LENGTH / (Math.sqrt(square) || 1));
      this.arena.view(chunk.worth).set(factors.map((factor) => 1 / factor));
      const words = this.arena.view(chunk.pairs);
      roundInPairs(
        rows,
        factors,
        new Int16Array(words.buffer, words.byteOffset, 2 * words.length),
        chunk.pairs.stride / 2,
      );
      const chunkGain = (gain * squares.reduce((sum, square) => sum + square)) / units;
      // Rounding the inputs and rounding the weights each add a twelfth of a squared unit.
      chunk.noise = chunkGain / 6;
      inputGain += chunkGain;
    }
    return inputGain;
  }

  runFloats(firstRow: number, rows: number): void {
    const { kernels } = this.arena;
    const { input } = this;
    const { stride, width } = this.output;
    const { sparse } = this.scratch;
    const kernel = this.#kernel;
    const from = input.at + firstRow * input.stride;
    const out = this.output.at + firstRow * stride;
    for (const { first, columns } of this.#chunks) {
      const [start, startStride] = first === 0 ? [this.#bias.at, 0] : [out, stride];
      const weights = kernel.at + first * kernel.stride;
      kernels.compact(from + 4 * first, input.stride, rows, columns, this.floor, sparse);
      kernels.multiply(sparse, rows, weights, kernel.stride, width, start, startStride, out, stride);
    }
  }

  runIntegers(rows: number): void {
    const { quantize, multiplyIntegers } = this.arena.kernels;
    const { input, floor } = this;
    const { at, stride, width } = this.output;
    const { sparse, scales, variances } = this.scratch;
    for (const { first, columns, pairs, worth, noise } of this.#chunks) {
      const start = first === 0 ? this.#bias.at : at;
      const step = first === 0 ? 0 : stride;
      quantize(
        input.at + 4 * first,
        input.stride,
        rows,
        columns,
        floor,
        sparse,
        LENGTH,
        scales.at,
        noise,
        variances.at,
      );
      multiplyIntegers(sparse, rows, pairs.at, pairs.stride, width, start, step, at, stride, scales.at, worth.at);
    }
  }
}

function columnSquares(rows: Float32Array, units: number): Float64Array {
  const squares = new Float64Array(units);
  for (let row = 0; row < rows.length; row += units) {
    for (let j = 0; j < units; j++) squares[j] += rows[row + j] * rows[row + j];
  }
  return squares;
}

function roundInPairs(rows: Float32Array, factors: Float64Array, pairs: Int16Array, pitch: number): void {
  const units = factors.length;
  for (let k = 0; k * units < rows.length; k++) {
    const to = (k >> 1) * pitch + (k & 1);
    for (let j = 0; j < units; j++) pairs[to + 2 * j] = Math.floor(rows[k * units + j] * factors[j] + 0.5);
  }
}
