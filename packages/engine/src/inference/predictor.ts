import type { Arena, Matrix } from "../kernels/arena.js";
import { LINEAR, RELU } from "../kernels/instantiate.js";
import { layersOf, type Network } from "../network.js";
import { countInputs, MAX_INPUT } from "../preparation.js";
import { foldWeights, type Tensors } from "../weights.js";
import { HeadLayer, headScratch } from "./head-layer.js";
import { PointStage } from "./point-stage.js";

/** The head's arithmetic. `int16` is about twice as fast, and its probabilities are within 2e-3 of `float32`'s. */
export type Precision = "int16" | "float32";

/** Tracks run together: enough to share each panel of weights, and few enough to stay in the cache beside it. */
const BLOCK = 32;
/** A track is run again in floats if an error this many standard deviations wide could move it by `TOLERANCE`. */
const DEVIATIONS = 8;
const TOLERANCE = 2e-3;
/** The least that a 32-bit probability can be seen to differ from 1. */
const LEAST_DOUBT = 1e-7;

/** A network's forward pass with fixed weights. */
export class Predictor {
  /** `run` reads up to `block` tracks from here, and leaves their probabilities in `probabilities`. */
  readonly inputs: Float32Array;
  readonly probabilities: Float32Array;
  readonly block = BLOCK;
  readonly #points: PointStage;
  readonly #features: Matrix;
  readonly #head: HeadLayer[] = [];
  readonly #variances: Float32Array;
  readonly #tops: Float32Array;
  readonly #addresses: { readonly inputs: number; readonly probabilities: number; readonly tops: number };

  constructor(
    private readonly arena: Arena,
    private readonly network: Network,
    private readonly precision: Precision,
  ) {
    const { head, output } = layersOf(network);
    const scratch = headScratch(arena, BLOCK);
    this.#points = new PointStage(arena, network);
    this.#features = arena.matrix(BLOCK, head[0].inputs);
    for (const layer of [...head, output]) {
      const before = this.#head.at(-1);
      this.#head.push(new HeadLayer(arena, layer, before?.output ?? this.#features, before ? RELU : LINEAR, scratch));
    }
    const inputs = arena.vector(BLOCK * 2 * network.points);
    // The softmax writes whole vectors of four.
    const probabilities = arena.vector(BLOCK * network.classes + 4);
    const tops = arena.vector(BLOCK);
    this.#addresses = { inputs: inputs.at, probabilities: probabilities.at, tops: tops.at };
    this.inputs = arena.view(inputs);
    this.probabilities = arena.view(probabilities);
    this.#variances = arena.view(scratch.variances);
    this.#tops = arena.view(tops);
  }

  load(tensors: Tensors): void {
    const { point, head } = foldWeights(this.network, tensors);
    this.#points.load(point);
    for (const [i, layer] of head.entries()) this.#head[i].load(layer);
    // What matters is the difference of two logits, which has twice the variance of one.
    if (this.precision === "int16") head.reduceRight((gain, layer, i) => this.#head[i].quantize(layer, gain), 2);
  }

  predict(inputs: Float32Array, count: number): Float32Array {
    const { points, classes } = this.network;
    const probabilities = new Float32Array(count * classes);
    for (let first = 0; first < count; first += BLOCK) {
      const tracks = Math.min(BLOCK, count - first);
      this.inputs.set(inputs.subarray(2 * points * first, 2 * points * (first + tracks)));
      // The kernel looks quickly, and `countInputs` names the fault.
      const largest = this.arena.kernels.largestMagnitude(this.#addresses.inputs, 2 * points * tracks);
      if (!(largest <= MAX_INPUT)) countInputs(inputs, points);
      this.run(tracks);
      probabilities.set(this.probabilities.subarray(0, tracks * classes), first * classes);
    }
    return probabilities;
  }

  run(tracks: number): void {
    this.#points.run(this.#addresses.inputs, tracks, this.#features);
    if (this.precision === "float32") for (const layer of this.#head) layer.runFloats(0, tracks);
    else {
      for (let row = 0; row < tracks; row++) this.#variances[row] = 0;
      for (const layer of this.#head) layer.runIntegers(tracks);
      this.#softmax(tracks);
      if (!this.#redoDoubtful(tracks)) return;
    }
    this.#softmax(tracks);
  }

  /** What a head layer was given for the first track of the last run, before any ReLU of its own. */
  headInput(layer: number): Float32Array {
    return this.arena.view(this.#head[layer - 1]?.output ?? this.#features);
  }

  #softmax(tracks: number): void {
    const { at, stride } = this.#head[this.#head.length - 1].output;
    const { probabilities, tops } = this.#addresses;
    this.arena.kernels.softmax(at, stride, tracks, this.network.classes, probabilities, tops);
  }

  /** Rounding grows with the activations, so it can matter near a tie or far outside the training area. */
  #redoDoubtful(tracks: number): boolean {
    let redone = false;
    for (let row = 0; row < tracks; row++) {
      const top = this.#tops[row];
      const error = DEVIATIONS * Math.sqrt(this.#variances[row]);
      // An error e in the logits moves no probability by more than top × (1 − top) × e / (1 − e).
      if ((top * (1 - top) + LEAST_DOUBT) * error <= TOLERANCE * (1 - error)) continue;
      for (const layer of this.#head) layer.runFloats(row, 1);
      redone = true;
    }
    return redone;
  }
}
