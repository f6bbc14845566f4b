import { InputError } from "@trajnet/preprocess";
import type { Kernels } from "./wasm.generated.js";

/** The kernels work on this many columns at a time, so a matrix's width is padded to a multiple of it. */
export const PANEL = 32;

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
/** Addresses stay below 2³¹, so that they are the same as signed and unsigned numbers. */
const MAX_BYTES = 2 ** 31;

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** A dense matrix of 32-bit values in the kernels' memory; `assembly/layout.ts` describes the layouts. */
export interface Matrix {
  readonly at: number;
  readonly rows: number;
  /** Columns, padding included. */
  readonly width: number;
  /** Bytes from one row to the next. */
  readonly stride: number;
}

/** One instance of the kernels and its memory, which is handed out once and freed with the arena. */
export class Arena {
  #free: number;
  #floats: Float32Array;

  constructor(readonly kernels: Kernels) {
    this.#floats = new Float32Array(kernels.memory.buffer);
    this.#free = this.#floats.byteLength;
  }

  /** The address of `bytes` zeroed bytes. Earlier views may not be used afterwards. */
  allocate(bytes: number): number {
    const at = this.#free;
    this.#free += roundUp(bytes, CACHE_LINE_BYTES);
    if (this.#free > MAX_BYTES) {
      throw new InputError("This network needs over 2 GB of memory; use fewer points or a smaller batch.");
    }
    const missing = this.#free - this.#floats.byteLength;
    if (missing > 0) {
      // Each growth replaces the buffer, which is slow, while pages that are never touched cost nothing.
      const wanted = Math.max(missing, Math.min(8 * this.#floats.byteLength, MAX_BYTES / 64));
      this.kernels.memory.grow(Math.ceil(wanted / PAGE_BYTES));
      this.#floats = new Float32Array(this.kernels.memory.buffer);
    }
    return at;
  }

  matrix(rows: number, columns: number): Matrix {
    const width = roundUp(columns, PANEL);
    return { at: this.allocate(4 * rows * width), rows, width, stride: 4 * width };
  }

  vector(length: number): Matrix {
    return this.matrix(1, length);
  }

  /**
   * The right side of a product, and room for `copies` more after it. Its rows are an odd number of cache lines apart,
   * since a panel of rows 1,024 bytes apart would crowd into a sixteenth of the cache.
   */
  weights(rows: number, columns: number, copies = 0): Matrix {
    const width = roundUp(columns, PANEL);
    const stride = 4 * width + (width > PANEL ? CACHE_LINE_BYTES : 0);
    return { at: this.allocate((1 + copies) * rows * stride), rows, width, stride };
  }

  /** A sparse matrix with room for every value. */
  sparse(rows: number, columns: number): number {
    const entries = this.allocate(8 * (rows * columns + 4));
    const table = this.allocate(4 * (rows + 1));
    this.words(table, 1)[0] = entries;
    return table;
  }

  view({ at, rows, stride }: Matrix): Float32Array {
    return this.#floats.subarray(at / 4, (at + rows * stride) / 4);
  }

  words(at: number, length: number): Int32Array {
    return new Int32Array(this.#floats.buffer, at, length);
  }

  /** Copies rows of `columns` values into a matrix, leaving its padding alone. */
  write(matrix: Matrix, values: Float32Array, columns: number): void {
    for (let row = 0; row * columns < values.length; row++) {
      this.#floats.set(values.subarray(row * columns, (row + 1) * columns), (matrix.at + row * matrix.stride) / 4);
    }
  }

  /** Copies a matrix out, without its padding. */
  read(matrix: Matrix, columns: number): Float32Array {
    const values = new Float32Array(matrix.rows * columns);
    for (let row = 0; row < matrix.rows; row++) {
      const start = (matrix.at + row * matrix.stride) / 4;
      values.set(this.#floats.subarray(start, start + columns), row * columns);
    }
    return values;
  }
}
