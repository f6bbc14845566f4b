import { InputError } from "@trajnet/preprocess";
import { loadOptionalPeer } from "./optional-peer.js";

interface Dawn {
  readonly gpu: GPU;
  readonly device: GPUDevice;
}

/** Kept for the life of the process, since Node crashes once Dawn's `gpu` object is collected. */
let opened: Promise<Dawn> | undefined;

/** The one WebGPU device of this process, from Dawn. The first call names its adapter on standard error. */
export function openDawn(): Promise<Dawn> {
  opened ??= requestDevice();
  return opened;
}

async function requestDevice(): Promise<Dawn> {
  const { create, globals } = await loadOptionalPeer("webgpu", () => import("webgpu"));
  Object.assign(globalThis, globals);
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) {
    throw new InputError("WebGPU found no adapter: it needs a graphics driver and, on Linux, Vulkan's libvulkan.so.1.");
  }
  const { device: model, description, isFallbackAdapter } = adapter.info;
  const kind = isFallbackAdapter
    ? ", a software adapter that runs on the CPU and is slower than the default backend"
    : "";
  console.error(`WebGPU is using ${model} (${description})${kind}.`);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return {
    gpu,
    device: await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } }),
  };
}
