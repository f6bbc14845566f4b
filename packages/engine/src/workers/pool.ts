import { intoSpace, isInputError, type Trajectory, wholeNumber } from "@trajnet/preprocess";
import type { AsyncClassifier, Classification } from "../answers.js";
import { type Classifier, loadClassifier, type ModelSource } from "../classifier.js";
import { countTracks } from "../preparation.js";
import type { TrainOptions } from "../training/options.js";
import { trainClassifier } from "../training/train-classifier.js";
import { packTracks, unpackAnswers } from "./jobs.js";
import { type StartThread, Threads } from "./threads.js";

export interface PoolOptions {
  /** How many workers may run at once: one for each core by default. */
  readonly threads?: number;
}

/** Worker threads, started when first needed. Results are the same as on the calling thread, whatever their number. */
export interface Pool {
  readonly threads: number;
  /** Trains on one worker; several calls run side by side. With an `onStep` hook it trains on the calling thread. */
  train(tracks: readonly Trajectory[], options?: TrainOptions): Promise<Classifier>;
  /** A classifier that shares large batches among the workers, and runs small ones on the calling thread. */
  load(source: ModelSource): Promise<AsyncClassifier>;
  /** Stops the workers. Jobs under way reject. */
  close(): void;
}

/** The points in one worker's share of a batch: 5 to 25 ms of work. A batch of one share stays on the calling thread. */
const SHARE_POINTS = 65_536;

export function openPool(start: StartThread, count: number): Pool {
  const threads = new Threads(start, wholeNumber("threads", count, { least: 1, most: 1024 }));
  return {
    threads: count,
    async train(tracks, { onProgress, signal, ...options } = {}) {
      if (options.onStep) return trainClassifier(tracks, { ...options, onProgress, signal });
      const bare = (): Trajectory[] => tracks.map(({ id, xy, label, space }) => ({ id, xy, label, space }));
      return loadClassifier(
        await threads.run(() => ({ kind: "train", tracks: bare(), options }), { onProgress, signal }),
      );
    },
    load: async (source) => shareWork(await loadClassifier(source), threads),
    close: () => threads.close(),
  };
}

function shareWork(local: Classifier, threads: Threads): AsyncClassifier {
  const { model, labels } = local;
  const { points, classes } = model.network;
  const share = Math.ceil(SHARE_POINTS / points);

  /** `whole` does the job here. It also words a mistake, since a worker knows neither ids nor places in the batch. */
  async function spread<Result>(
    count: number,
    whole: () => Result,
    parts: (firsts: number[]) => Promise<Result>,
  ): Promise<Result> {
    if (count <= share) return whole();
    const firsts = Array.from({ length: Math.ceil(count / share) }, (_, i) => i * share);
    return parts(firsts).catch((error) => (isInputError(error) ? whole() : Promise.reject(error)));
  }

  const predictParts = async (inputs: Float32Array, firsts: number[]): Promise<Float32Array> => {
    const probabilities = new Float32Array((inputs.length / (2 * points)) * classes);
    const waiting = firsts.values();
    // One buffer for each worker goes back and forth, since a new one for each share would keep the collector busy.
    const relay = async (): Promise<void> => {
      let buffer: ArrayBufferLike | undefined;
      for (const first of waiting) {
        const part = inputs.subarray(2 * points * first, 2 * points * (first + share));
        const copy: Float32Array = new Float32Array(
          buffer ?? new ArrayBuffer(4 * share * Math.max(2 * points, classes)),
          0,
          part.length,
        );
        copy.set(part);
        const found = await threads.run(() => ({ kind: "predict", inputs: copy }), { model });
        probabilities.set(found, first * classes);
        buffer = found.buffer;
      }
    };
    await Promise.all(Array.from({ length: threads.count }, relay));
    return probabilities;
  };

  const classifyParts = async (tracks: readonly Trajectory[], firsts: number[]): Promise<Classification[]> => {
    const answers = new Array<Classification>(tracks.length);
    const classify = async (first: number): Promise<void> => {
      const part = (): Trajectory[] =>
        tracks.slice(first, first + share).map((track) => intoSpace(track, model.preparation.space));
      const found = unpackAnswers(await threads.run(() => packTracks(part()), { model }), labels);
      for (let i = 0; i < found.length; i++) answers[first + i] = found[i];
    };
    await Promise.all(firsts.map(classify));
    return answers;
  };

  return {
    ...local,
    classify: async (track) => local.classify(track),
    classifyAll: async (tracks) =>
      spread(
        tracks.length,
        () => local.classifyAll(tracks),
        (firsts) => classifyParts(tracks, firsts),
      ),
    predict: async (inputs) =>
      spread(
        countTracks(inputs, points),
        () => local.predict(inputs),
        (firsts) => predictParts(inputs, firsts),
      ),
  };
}
