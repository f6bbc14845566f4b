import type { LayersModel } from "@tensorflow/tfjs-layers";
import type { AsyncClassifier, ModelSource, NetworkSummary, TrainOptions } from "@trajnet/engine";
import { asyncClassifier, countInputs, modelOf, trainModel } from "@trajnet/engine/backend";
import type { Trajectory } from "@trajnet/preprocess";
import { backendReady } from "./backend-ready.js";
import { buildUntrained, toLayersModel } from "./networks/by-name.js";
import { batchesOf, predictBatches } from "./predict.js";
import { layersLearner } from "./training/learner.js";

/** A classifier on the tfjs backend that the consumer registered. */
export interface LayersClassifier extends AsyncClassifier<NetworkSummary> {
  readonly layersModel: LayersModel;
  /** For timing the network alone: draws the CNN's pictures now (43 kB each), and returns the rest of `predict`. */
  stage(inputs: Float32Array): () => Promise<Float32Array>;
  /** Frees the tensors. `model` and `toBytes` still work afterwards. */
  dispose(): void;
}

/**
 * Trains any of the seven networks on tfjs, with the options, defaults and events of the engine's `trainClassifier`.
 *
 * @example
 * await tf.setBackend("wasm");
 * const classifier = await trainLayersClassifier(tracks, { network: "lstm", epochs: 30 });
 * await classifier.classify(track); // { label, confidence, novelty }
 * classifier.dispose();
 */
export async function trainLayersClassifier(
  tracks: readonly Trajectory[],
  options: TrainOptions = {},
): Promise<LayersClassifier> {
  await backendReady();
  const model = await trainModel(tracks, options, (setup) => layersLearner(buildUntrained(setup), setup.random));
  return loadLayersClassifier(model);
}

/**
 * Loads any network's model file, or another classifier's `model`, onto tfjs.
 *
 * @example
 * const classifier = await loadLayersClassifier(await readFile("lstm.trajnet"));
 */
export async function loadLayersClassifier(source: ModelSource): Promise<LayersClassifier> {
  const model = modelOf(source);
  await backendReady();
  const built = { network: model.network, layersModel: toLayersModel(model) };
  let disposed = false;
  return {
    ...asyncClassifier(model, (inputs, count) => predictBatches(built, batchesOf(built, inputs), count)),
    layersModel: built.layersModel,
    stage(inputs) {
      const count = countInputs(inputs, model.network.points);
      const batches = [...batchesOf(built, inputs)];
      return () => predictBatches(built, batches, count);
    },
    dispose() {
      if (!disposed) built.layersModel.dispose();
      disposed = true;
    },
  };
}
