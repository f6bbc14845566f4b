import type { Trajectory } from "@trajnet/preprocess";
import type { Model } from "./model/model.js";
import { writeModel } from "./model/model-file.js";
import type { Network, NetworkSummary } from "./network.js";
import { noveltyScorer } from "./novelty/novelty.js";
import { countInputs, prepareTracks } from "./preparation.js";

/** What a classifier says of one track. */
export interface Classification {
  readonly label: string;
  /** The label's probability, from 0 to 1. */
  readonly confidence: number;
  /** Above 1 when the track is unlike everything in training, as about 1 normal track in 200 is. */
  readonly novelty: number;
}

/** What every classifier has, wherever it runs. */
export interface ClassifierBase<Description extends NetworkSummary = Network> {
  /** The classes, in the order of `predict`'s columns. */
  readonly labels: readonly string[];
  /** The network, weights and scaling, as plain data. */
  readonly model: Model<Description>;
  /** Resamples and scales tracks as in training, to [tracks, points, 2]. */
  prepare(tracks: readonly Trajectory[]): Float32Array;
  /** The model file. */
  toBytes(): Uint8Array;
}

/** A classifier that runs elsewhere: on worker threads, a GPU or tfjs. */
export interface AsyncClassifier<Description extends NetworkSummary = Network> extends ClassifierBase<Description> {
  classify(track: Trajectory): Promise<Classification>;
  classifyAll(tracks: readonly Trajectory[]): Promise<Classification[]>;
  /** From `prepare`'s [tracks, points, 2] to probabilities, [tracks, classes]. */
  predict(inputs: Float32Array): Promise<Float32Array>;
}

export function classifierBase<Description extends NetworkSummary>(
  model: Model<Description>,
): ClassifierBase<Description> {
  return {
    labels: model.labels,
    model,
    prepare: (tracks) => prepareTracks(tracks, model.preparation),
    toBytes: () => writeModel(model),
  };
}

/** Reads the answer for one row of a batch, from the network's inputs and its probabilities. */
export type AnswerReader = (inputs: Float32Array, probabilities: Float32Array, row: number) => Classification;

export function answerReader({ labels, tensors, preparation }: Model<NetworkSummary>): AnswerReader {
  const { points } = preparation;
  const noveltyOf = noveltyScorer(tensors, preparation);
  return (inputs, probabilities, row) => {
    const first = row * labels.length;
    let best = first;
    for (let i = first + 1; i < first + labels.length; i++) if (probabilities[i] > probabilities[best]) best = i;
    return {
      label: labels[best - first],
      confidence: probabilities[best],
      novelty: noveltyOf(inputs, 2 * points * row),
    };
  };
}

/**
 * Makes a whole classifier from a function that runs the network on checked inputs of at least one track.
 *
 * @example
 * asyncClassifier(model, (inputs, count) => runOnDevice(inputs, count));
 */
export function asyncClassifier<Description extends NetworkSummary>(
  model: Model<Description>,
  run: (inputs: Float32Array, count: number) => Promise<Float32Array>,
): AsyncClassifier<Description> {
  const base = classifierBase(model);
  const read = answerReader(model);
  const predict = async (inputs: Float32Array): Promise<Float32Array> => {
    const count = countInputs(inputs, model.network.points);
    return count === 0 ? new Float32Array(0) : run(inputs, count);
  };
  const classifyAll = async (tracks: readonly Trajectory[]): Promise<Classification[]> => {
    const inputs = base.prepare(tracks);
    const probabilities = await predict(inputs);
    return tracks.map((_, row) => read(inputs, probabilities, row));
  };
  return { ...base, predict, classifyAll, classify: async (track) => (await classifyAll([track]))[0] };
}
