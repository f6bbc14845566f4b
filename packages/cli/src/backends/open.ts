import type { Classification, ClassifierBase, Model, NetworkSummary, TrainOptions } from "@trajnet/engine";
import { InputError, type Trajectory } from "@trajnet/preprocess";
import { type BackendName, NETWORK_NAMES, TRAJNET_NAMES } from "./option.js";

/** Any backend's classifier. Only the engine's answers at once, so await every answer. */
export interface BackendClassifier extends ClassifierBase<NetworkSummary> {
  classify(track: Trajectory): Classification | Promise<Classification>;
  classifyAll(tracks: readonly Trajectory[]): Classification[] | Promise<Classification[]>;
  predict(inputs: Float32Array): Float32Array | Promise<Float32Array>;
  /** Draws the CNN's pictures now, and returns the rest of `predict`, for timing. */
  stage?(inputs: Float32Array): () => Promise<Float32Array>;
  dispose?(): void;
}

/** A place to train and run networks. */
export interface Backend {
  readonly name: BackendName;
  train(tracks: readonly Trajectory[], options: TrainOptions): Promise<BackendClassifier>;
  load(model: Model<NetworkSummary>): Promise<BackendClassifier>;
}

/** Opens the backend that `--backend` names, or the network's default one. Only that backend's code is loaded. */
export async function openBackend(wanted: BackendName | undefined, network: string = "trajnet-d"): Promise<Backend> {
  if (!NETWORK_NAMES.some((name) => name === network)) {
    throw new InputError(
      `There is no network named ${JSON.stringify(network)}: choose from ${NETWORK_NAMES.join(", ")}.`,
    );
  }
  const isTrajNet = TRAJNET_NAMES.some((name) => name === network);
  const name = wanted ?? (isTrajNet ? "engine" : "tfjs-wasm");
  if (name !== "engine" && name !== "engine-webgpu") return (await import("./tfjs.js")).openTfjs(name);
  if (!isTrajNet) {
    throw new InputError(
      `The ${name} backend runs only TrajNets: for ${network}, leave --backend out or choose a tfjs one.`,
    );
  }
  return (await import("./engine.js")).openEngine(name);
}
