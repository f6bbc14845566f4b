import type { TrainingSet } from "./training-set.js";

/** About this many tracks stand for the whole set, so that a search takes no longer in a large one. */
const SAMPLE_TRACKS = 800;

/** Measures how far a prepared track lies from each class of a training set. */
export class Neighbours {
  /** Each class's tracks. */
  readonly members: readonly (readonly number[])[];
  /** Those of them that are searched. */
  readonly sampled: readonly (readonly number[])[];
  readonly #inputs: Float32Array;

  constructor({ inputs, classes, labels }: TrainingSet) {
    const members = labels.map((): number[] => []);
    for (const [track, index] of classes.entries()) members[index].push(track);
    this.members = members;
    this.sampled = members.map((tracks) => tracks.slice(0, Math.ceil(SAMPLE_TRACKS / labels.length)));
    this.#inputs = inputs;
  }

  /** The squared distance to a class's nearest track, or `least` if that is smaller. */
  gapTo(xy: Float32Array, index: number, least = Number.POSITIVE_INFINITY): number {
    const inputs = this.#inputs;
    for (const track of this.sampled[index]) {
      let sum = 0;
      for (let i = 0; i < xy.length && sum < least; i++) sum += (xy[i] - inputs[track * xy.length + i]) ** 2;
      least = Math.min(least, sum);
    }
    return least;
  }

  /** The same, for every class but one. */
  gapToOthers(xy: Float32Array, index: number, least = Number.POSITIVE_INFINITY): number {
    for (let other = 0; other < this.sampled.length; other++) {
      if (other !== index) least = this.gapTo(xy, other, least);
    }
    return least;
  }
}
