import type { Random } from "@trajnet/preprocess";
import type { Arena, Matrix } from "../../kernels/arena.js";
import type { Parameters } from "./parameters.js";

/** What the layers of one network share while it trains. */
export interface Workspace {
  readonly arena: Arena;
  readonly parameters: Parameters;
  readonly random: Random;
  /** The current batch's `frozen`. */
  frozen: boolean;
}

/** The values between two stages, and the loss's gradient there. Both have the same layout. */
export interface Signal {
  readonly values: Matrix;
  readonly gradient: Matrix;
}

/** One part of a network in training, wired to its input and output when it is made. */
export interface Stage {
  forward(): void;
  /** From the output's gradient, which it may overwrite, to those of its parameters and its input. */
  backward(): void;
}

export function signal(arena: Arena, rows: number, columns: number): Signal {
  return { values: arena.matrix(rows, columns), gradient: arena.matrix(rows, columns) };
}

/** The same memory, seen with another shape or from another column. */
export function reshape({ values, gradient }: Signal, change: (matrix: Matrix) => Matrix): Signal {
  return { values: change(values), gradient: change(gradient) };
}
