// What passes between a pool and its workers. Large batches travel as flat arrays, whose memory is moved, not copied.
import type { Progress, Trajectory } from "@trajnet/preprocess";
import type { Classification } from "../answers.js";
import type { Model } from "../model/model.js";
import type { TrainOptions } from "../training/options.js";

export type Job =
  | { readonly kind: "train"; readonly tracks: readonly Trajectory[]; readonly options: TrainOptions }
  /** The probabilities come back in the memory of the inputs, which has room for them. */
  | { readonly kind: "predict"; readonly inputs: Float32Array }
  /** The tracks' coordinates end to end, and the index at which each ends. */
  | { readonly kind: "classify"; readonly xy: Float64Array; readonly ends: Uint32Array };

export interface Results {
  readonly train: Model;
  readonly predict: Float32Array;
  /** Each track's label index, confidence and novelty. */
  readonly classify: Float64Array;
}

/** A job, with the model to run it on if the worker has another. */
export type Request = Job & { readonly model?: Model };

export type Reply =
  | { readonly progress: Progress }
  | { readonly result: Results[keyof Results] }
  | { readonly failure: string; readonly isInputError: boolean };

/** The memory of the typed arrays that a message holds directly. */
export function buffersOf(message: Request | Reply): ArrayBuffer[] {
  return Object.values(message).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer as ArrayBuffer] : []));
}

export function packTracks(tracks: readonly Trajectory[]): Job & { kind: "classify" } {
  const ends = new Uint32Array(tracks.length);
  let length = 0;
  for (let i = 0; i < tracks.length; i++) ends[i] = length += tracks[i].xy.length;
  const xy = new Float64Array(length);
  for (let i = 0; i < tracks.length; i++) xy.set(tracks[i].xy, ends[i] - tracks[i].xy.length);
  return { kind: "classify", xy, ends };
}

export function unpackTracks({ xy, ends }: Job & { kind: "classify" }): Trajectory[] {
  return Array.from(ends, (end, i) => ({ id: "", xy: xy.subarray(i === 0 ? 0 : ends[i - 1], end) }));
}

export function packAnswers(answers: readonly Classification[], labels: readonly string[]): Float64Array {
  const indexOf = new Map(labels.map((label, index) => [label, index]));
  const packed = new Float64Array(3 * answers.length);
  answers.forEach(({ label, confidence, novelty }, i) => {
    packed[3 * i] = indexOf.get(label) as number;
    packed[3 * i + 1] = confidence;
    packed[3 * i + 2] = novelty;
  });
  return packed;
}

export function unpackAnswers(packed: Float64Array, labels: readonly string[]): Classification[] {
  const answers: Classification[] = [];
  for (let i = 0; i < packed.length; i += 3) {
    answers.push({ label: labels[packed[i]], confidence: packed[i + 1], novelty: packed[i + 2] });
  }
  return answers;
}
