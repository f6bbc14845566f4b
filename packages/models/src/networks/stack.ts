import { initializers, type layers, type SymbolicTensor } from "@tensorflow/tfjs-layers";
import type { Random } from "@trajnet/preprocess";

/** What a network is built from. */
export interface BuildOptions {
  readonly classes: number;
  /** The points in each track: 16 by default. */
  readonly points?: number;
  /** The same seed gives the same initial weights: 1 by default. */
  readonly seed?: number;
}

/** Passes a value through layers, one after another. */
export const through = (start: SymbolicTensor, stack: readonly layers.Layer[]): SymbolicTensor =>
  stack.reduce((value, layer) => layer.apply(value) as SymbolicTensor, start);

/** tfjs takes a seed of 0 for none. */
export const drawSeed = (random: Random): number => 1 + random.integer(2 ** 31);

/** Keras's default for a kernel, seeded. */
export const glorot = (random: Random): ReturnType<typeof initializers.glorotUniform> =>
  initializers.glorotUniform({ seed: drawSeed(random) });
