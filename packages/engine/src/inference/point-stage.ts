import { type Arena, type Matrix, PANEL } from "../kernels/arena.js";
import { layersOf, type Network } from "../network.js";
import type { FoldedLayer } from "../weights.js";

/** Room for this many of the last layer's maps: 16 MB at most, and more regions than trained networks have. */
const CACHED_MAPS = 4096;

/** Runs the point layers and the pooling through the region cache of `assembly/regions.ts`. */
export class PointStage {
  readonly #kernels: Matrix[];
  readonly #biases: Matrix[];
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
    const rows = this.#kernels.flatMap(({ at, stride }, i) => [at, stride, this.#biases[i].at, point[i].units]);
    arena.words(list, rows.length).set(rows);

    const cacheBytes = Math.max(CACHED_MAPS, 2 * network.points * point.length) * 16 * Math.max(this.#width, 64);
    const [cache, products] = [arena.allocate(cacheBytes), arena.matrix(3, this.#width)];
    arena.kernels.placeRegions(list, point.length, cache, cacheBytes, arena.sparse(3, PANEL), products.at);
    this.#found = arena.allocate(8 * (network.points + 1));
  }

  load(layers: readonly FoldedLayer[]): void {
    layers.forEach(({ kernel, bias, units }, i) => {
      // The pooling kernel sums, and ReLU lets the mean's divisor move into the last layer.
      const divisor = i === layers.length - 1 && this.network.pooling === "average" ? this.network.points : 1;
      const divide = (value: number): number => value / divisor;
      this.arena.write(this.#kernels[i], kernel.map(divide), units);
      this.arena.write(this.#biases[i], bias.map(divide), units);
    });
    this.arena.kernels.resetRegions();
  }

  /** Writes the head's input for the `tracks` tracks at the address `inputs`. */
  run(inputs: number, tracks: number, { at, stride }: Matrix): void {
    const { kernels } = this.arena;
    const { points, pooling, steps } = this.network;
    const pointStride = pooling === "flatten" ? 4 * this.#width : 0;
    kernels.poolPoints(inputs, tracks, points, pooling === "maximum", this.#found, at, stride, pointStride);
    if (steps) kernels.pointSteps(inputs, tracks, points, at + this.#stepsOffset, stride);
  }
}
