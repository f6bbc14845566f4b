import { InputError, type Trajectory } from "@trajnet/preprocess";
import { answerReader, type Classification, type ClassifierBase, classifierBase } from "./answers.js";
import { type Precision, Predictor } from "./inference/predictor.js";
import { createArena } from "./kernels/instantiate.js";
import { asTrajNet } from "./model/check-model.js";
import type { Model } from "./model/model.js";
import { modelOf } from "./model/source.js";
import type { NetworkSummary } from "./network.js";
import { countTracks, sampleTrack, scaleTrack } from "./preparation.js";

/** A trained TrajNet that runs on the calling thread. It holds nothing that needs closing. */
export interface Classifier extends ClassifierBase {
  classify(track: Trajectory): Classification;
  classifyAll(tracks: readonly Trajectory[]): Classification[];
  /** From `prepare`'s [tracks, points, 2] to probabilities, [tracks, classes]. */
  predict(inputs: Float32Array): Float32Array;
}

/** A model file's bytes, or another classifier's `model`. */
export type ModelSource = Uint8Array | ArrayBuffer | Model<NetworkSummary>;

export interface LoadOptions {
  /** `int16` by default. */
  readonly precision?: Precision;
}

/**
 * Loads a trained TrajNet. A file that is cut off, altered or of another kind gets an `InputError`.
 *
 * @example
 * const classifier = await loadClassifier(await readFile("junction.safetensors"));
 * classifier.classify(track).label;
 */
export async function loadClassifier(
  source: ModelSource,
  { precision = "int16" }: LoadOptions = {},
): Promise<Classifier> {
  if (precision !== "int16" && precision !== "float32") {
    throw new InputError(`precision is "${precision}", where "int16" or "float32" was expected.`);
  }
  const model = asTrajNet(modelOf(source));
  const { network, preparation } = model;
  const predictor = new Predictor(await createArena(), network, precision);
  predictor.load(model.tensors);
  const { inputs, probabilities, block } = predictor;
  const read = answerReader(model);
  const xy = new Float64Array(2 * network.points);

  const place = (track: Trajectory, row: number): void => {
    sampleTrack(track, preparation, xy);
    scaleTrack(xy, preparation, inputs, row * xy.length);
  };

  return {
    ...classifierBase(model),
    predict: (prepared) => predictor.predict(prepared, countTracks(prepared, network.points)),
    classify(track) {
      place(track, 0);
      predictor.run(1);
      return read(inputs, probabilities, 0);
    },
    classifyAll(tracks) {
      const answers: Classification[] = [];
      for (let first = 0; first < tracks.length; first += block) {
        const count = Math.min(block, tracks.length - first);
        for (let row = 0; row < count; row++) place(tracks[first + row], row);
        predictor.run(count);
        for (let row = 0; row < count; row++) answers.push(read(inputs, probabilities, row));
      }
      return answers;
    },
  };
}
