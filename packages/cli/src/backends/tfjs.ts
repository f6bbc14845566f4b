import { createRequire } from "node:module";
import * as tf from "@tensorflow/tfjs-core";
import { loadLayersClassifier, trainLayersClassifier } from "@trajnet/models";
import { InputError } from "@trajnet/preprocess";
import { openDawn } from "./dawn.js";
import type { Backend } from "./open.js";
import type { BackendName } from "./option.js";
import { loadOptionalPeer } from "./optional-peer.js";

type TfjsName = Extract<BackendName, `tfjs-${string}`>;

const require = createRequire(import.meta.url);

/** tfjs's own name for each backend, and how it gets registered. */
const BACKENDS: Record<TfjsName, { readonly key: string; register(): Promise<unknown> }> = {
  "tfjs-wasm": { key: "wasm", register: () => import("@tensorflow/tfjs-backend-wasm") },
  "tfjs-cpu": { key: "cpu", register: () => import("@tensorflow/tfjs-backend-cpu") },
  "tfjs-node": { key: "tensorflow", register: () => registerBinding("@tensorflow/tfjs-node") },
  "tfjs-node-gpu": { key: "tensorflow", register: registerGpuBinding },
  "tfjs-webgpu": { key: "webgpu", register: registerWebGpu },
};

const registered = new Set<TfjsName>();

export async function openTfjs(name: TfjsName): Promise<Backend> {
  const { key, register } = BACKENDS[name];
  // Silences tfjs's advice to install other backends.
  tf.enableProdMode();
  if (!registered.has(name)) await register();
  registered.add(name);
  if (!(await tf.setBackend(key))) throw new InputError(`The ${name} backend could not start on this machine.`);
  return { name, train: trainLayersClassifier, load: loadLayersClassifier };
}

async function registerBinding(name: string): Promise<void> {
  // tfjs-node still calls these two, which Node 23 removed.
  Object.assign(require("node:util"), { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  await loadOptionalPeer(name, () => require(name));
}

async function registerGpuBinding(): Promise<void> {
  await registerBinding("@tensorflow/tfjs-node-gpu");
  const { isUsingGpuDevice } = tf.findBackend("tensorflow") as tf.KernelBackend & { isUsingGpuDevice: boolean };
  if (!isUsingGpuDevice)
    console.error("tfjs-node-gpu found no GPU with CUDA 11.2 and cuDNN 8.1, and is using the CPU.");
}

async function registerWebGpu(): Promise<void> {
  const name = "@tensorflow/tfjs-backend-webgpu";
  const { gpu, device } = await openDawn();
  // The backend's constructor looks for WebGPU where a browser has it.
  if (!globalThis.navigator) Object.assign(globalThis, { navigator: {} });
  Object.assign(navigator, { gpu });
  const { WebGPUBackend } = await loadOptionalPeer(name, () => import("@tensorflow/tfjs-backend-webgpu"));
  // Its own factory would ask for another device, which need not be on the adapter that was named.
  tf.removeBackend("webgpu");
  tf.registerBackend("webgpu", () => new WebGPUBackend(device, device.adapterInfo));
}
