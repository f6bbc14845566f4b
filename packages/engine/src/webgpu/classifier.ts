import { InputError } from "@trajnet/preprocess";
import { type AsyncClassifier, asyncClassifier } from "../answers.js";
import type { ModelSource } from "../classifier.js";
import { asTrajNet } from "../model/check-model.js";
import { modelOf } from "../model/source.js";
import { countInputs, countTracks } from "../preparation.js";
import { checked, explainFailure } from "./device.js";
import { loadProgram } from "./program.js";
import { ROW_TILE } from "./stage.js";
import { Workspace } from "./workspace.js";

/** A classifier on a GPU. */
export interface GpuClassifier extends AsyncClassifier {
  /** Frees its GPU memory, once the calls already made have ended. The device stays the caller's. */
  dispose(): void;
}

/**
 * Loads a TrajNet onto the caller's WebGPU device. A batch may have any size: it is split to fit the device's limits.
 * Once the device is lost, every call rejects; load the model again on a new one.
 *
 * @example
 * const device = await (await navigator.gpu.requestAdapter()).requestDevice();
 * const classifier = await loadGpuClassifier(bytes, { device });
 * await classifier.classifyAll(tracks);
 */
export async function loadGpuClassifier(
  source: ModelSource,
  options: { readonly device: GPUDevice },
): Promise<GpuClassifier> {
  const device = options?.device;
  if (!device?.queue) throw new InputError("loadGpuClassifier needs { device }, from a GPUAdapter's requestDevice.");
  const model = asTrajNet(modelOf(source));
  const program = await loadProgram(device, model).catch((error) => explainFailure(device, error));
  let workspace: Workspace | undefined;
  let disposed = false;
  let queue: Promise<unknown> = Promise.resolve();

  const release = (): void => {
    workspace?.destroy();
    workspace = undefined;
  };
  const runAlone = async (inputs: Float32Array): Promise<Float32Array> => {
    const count = inputs.length / program.inputWidth;
    const capacity = Math.min(program.chunkTracks, Math.max(ROW_TILE, 2 ** Math.ceil(Math.log2(count))));
    try {
      if (workspace && workspace.capacity < capacity) release();
      const ready = await checked(device, () => (workspace ??= new Workspace(program, capacity)));
      const { probabilities, unusual } = await ready.run(inputs);
      if (unusual) countInputs(inputs, model.network.points);
      return probabilities;
    } catch (error) {
      release();
      return explainFailure(device, error);
    }
  };
  const run = async (inputs: Float32Array): Promise<Float32Array> => {
    if (disposed) throw new Error("This classifier has been disposed of.");
    const result = queue.then(() => runAlone(inputs));
    queue = result.catch(() => {});
    return result;
  };

  return {
    ...asyncClassifier(model, run),
    // Checking every number on the host would take as long as all the rest, so the shader says when that is needed.
    predict: async (inputs) => (countTracks(inputs, model.network.points) === 0 ? new Float32Array(0) : run(inputs)),
    dispose() {
      disposed = true;
      queue.then(() => {
        release();
        for (const buffer of program.stages.flatMap(({ weights }) => weights)) buffer.destroy();
      });
    },
  };
}
