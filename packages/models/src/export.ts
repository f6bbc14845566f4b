import { io } from "@tensorflow/tfjs-core";
import type { Model, NetworkSummary } from "@trajnet/engine";
import { backendReady } from "./backend-ready.js";
import { toLayersModel } from "./networks/by-name.js";

/** The files of a tfjs layers model, by name. They belong in one folder. */
export interface LayersFiles {
  readonly "weights.bin": Uint8Array;
  readonly "model.json": string;
}

/**
 * Writes a model for `tf.loadLayersModel`, which needs nothing of TrajNet's to load it. Its user-defined metadata holds
 * `labels`, `preparation` and `network`.
 *
 * @example
 * for (const [name, content] of Object.entries(await toLayersFiles(classifier.model))) await writeFile(name, content);
 */
export async function toLayersFiles(model: Model<NetworkSummary>): Promise<LayersFiles> {
  const { labels, preparation, network } = model;
  await backendReady();
  const layersModel = toLayersModel(model);
  let saved: io.ModelArtifacts = {};
  const keep = io.withSaveHandler(async (artifacts) => {
    saved = artifacts;
    return { modelArtifactsInfo: io.getModelArtifactsInfoForJSON(artifacts) };
  });
  await layersModel.save(keep).finally(() => layersModel.dispose());
  const { format, generatedBy, modelTopology, weightSpecs, weightData } = saved;
  return {
    "weights.bin": new Uint8Array(io.CompositeArrayBuffer.join(weightData)),
    "model.json": JSON.stringify({
      format,
      generatedBy,
      modelTopology,
      weightsManifest: [{ paths: ["weights.bin"], weights: weightSpecs }],
      userDefinedMetadata: { labels, preparation, network },
    }),
  };
}
