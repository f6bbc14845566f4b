import { loadClassifier, trainClassifier } from "@trajnet/engine";
import type { Backend } from "./open.js";

/** The GPU path only classifies: a TrajNet's batches of 100 are too small for it, so both train on the CPU. */
export async function openEngine(name: "engine" | "engine-webgpu"): Promise<Backend> {
  if (name === "engine") return { name, train: trainClassifier, load: loadClassifier };
  const { device } = await (await import("./dawn.js")).openDawn();
  const { loadGpuClassifier } = await import("@trajnet/engine/webgpu");
  return {
    name,
    train: async (tracks, options) => loadGpuClassifier((await trainClassifier(tracks, options)).model, { device }),
    load: (model) => loadGpuClassifier(model, { device }),
  };
}
