import { type Arena, type Matrix, PANEL, roundUp } from "../kernels/arena.js";
import { layersOf, type Network } from "../network.js";
import type { FoldedLayer } from "../weights.js";

/** Room for this many of the last layer's maps: 12 MB at most, and more regions than trained networks have. */
const CACHED_MAPS = 4096;

/** Runs the point layers and the pooling through the region cache of `assembly/regions.ts`. */
export class PointStage {
  readonly #kernels: Matrix[];
  readonly #biases: Matrix[];
  readonly #reset: Parameters<Arena["kernels"]["resetRegions"]>;
  readonly #found: number;
  readonly #width: number;
  readonly #stepsOffset: number;

  constructor(
    private readonly arena: Arena,
    private readonly network: Network,
  ) {
    const { point, pooled } = layersOf(network);
    this.#width = point[point.length - 1].units;
    this.#stepsOffset = 4 * pooled;
    this.#kernels = point.map(({ inputs, units }) => arena.weights(inputs, units));
    this.#biases = point.map(({ units }) => arena.vector(units));
    const list = arena.allocate(16 * point.length);
    const rows = this.#kernels.flatMap(({ at, stride }, i) => [
      at,
      stride,
      this.#biases[i].at,
      roundUp(point[i].units, 16),
    ]);
    arena.words(list, rows.length).set(rows);

    const mapBytes = 12 * this.#width;
    const cacheBytes = Math.max(CACHED_MAPS, 2 * network.points * point.length) * mapBytes;
    const cache = arena.allocate(cacheBytes);
    this.#reset = [list, point.length, cache, cacheBytes, arena.sparse(3, PANEL), arena.allocate(mapBytes)];
    this.#found = arena.allocate(4 * network.points);
  }

  load(layers: readonly FoldedLayer[]): void {
    layers.forEach(({ kernel, bias, units }, i) => {
      // The pooling kernel sums, and ReLU lets the mean's divisor move into the last layer.
      const divisor = i === layers.length - 1 && this.network.pooling === "average" ? this.network.points : 1;
      const divide = (value: number): number => value / divisor;
      this.arena.write(this.#kernels[i], kernel.map(divide), units);
      this.arena.write(this.#biases[i], bias.map(divide), units);
    });
    this.arena.kernels.resetRegions(...this.#reset);
  }

  /** Writes the head's input for the `tracks` tracks at the address `inputs`. */
  run(inputs: number, tracks: number, { at, stride }: Matrix): void {
    const { kernels } = this.arena;
    const { points, pooling, steps } = this.network;
    if (pooling === "flatten") kernels.flattenPoints(inputs, tracks, points, this.#width, this.#found, at, stride);
    else kernels.poolPoints(inputs, tracks, points, this.#width, pooling === "maximum", this.#found, at, stride);
    if (steps) kernels.pointSteps(inputs, tracks, points, at + this.#stepsOffset, stride);
  }
}
