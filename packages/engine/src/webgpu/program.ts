import { InputError } from "@trajnet/preprocess";
import type { Model } from "../model/model.js";
import { foldWeights } from "../weights.js";
import { bufferLimit, checked, throwIfLost, USAGE } from "./device.js";
import { headStages } from "./head-stages.js";
import { pointStage } from "./point-stage.js";
import { ROW_TILE, type Stage } from "./stage.js";

/** A stage whose shader and weights are on the device. */
export interface LoadedStage extends Omit<Stage, "code" | "weights"> {
  readonly pipeline: GPUComputePipeline;
  readonly weights: readonly GPUBuffer[];
}

/** A network on a device. */
export interface Program {
  readonly device: GPUDevice;
  readonly stages: readonly LoadedStage[];
  /** The numbers in one track's input, and in its output. */
  readonly inputWidth: number;
  readonly outputWidth: number;
  /** The most tracks that go to the device at a time. */
  readonly chunkTracks: number;
}

/** Enough to fill the largest cards, and few enough that a long batch is many chunks, whose transfers overlap. */
const CHUNK = { tracks: 32_768, bytes: 2 ** 28 };

export async function loadProgram(device: GPUDevice, { network, tensors }: Model): Promise<Program> {
  const { point, head } = foldWeights(network, tensors);
  const first = pointStage(network, point);
  const stages = [first, ...headStages(head, first.width)];
  const inputWidth = 2 * network.points;

  const rowBytes = 4 * Math.max(inputWidth, network.classes + 1, ...stages.map(({ width }) => width));
  const needed = Math.max(ROW_TILE * rowBytes, ...stages.flatMap(({ weights }) => weights.map((w) => w.byteLength)));
  const limit = bufferLimit(device);
  if (needed > limit) {
    throw new InputError(`This model needs a GPU buffer of ${needed} bytes, and the device's limit is ${limit}.`);
  }
  const dispatchable = device.limits.maxComputeWorkgroupsPerDimension * first.tracksPerGroup;
  const most = Math.min(CHUNK.tracks, dispatchable, Math.min(limit, Math.max(CHUNK.bytes, needed)) / rowBytes);
  const chunkTracks = Math.floor(most / ROW_TILE) * ROW_TILE;

  const pipelines = await Promise.all(stages.map(({ code }) => compile(device, code)));
  const loaded = await checked(device, () =>
    stages.map((stage, i) => ({
      ...stage,
      pipeline: pipelines[i],
      weights: stage.weights.map((w) => upload(device, w)),
    })),
  );
  // A lost device accepts all of the above without a word.
  await throwIfLost(device);
  return { device, stages: loaded, inputWidth, outputWidth: network.classes, chunkTracks };
}

async function compile(device: GPUDevice, code: string): Promise<GPUComputePipeline> {
  const module = await checked(device, () => device.createShaderModule({ code }));
  return device.createComputePipelineAsync({ layout: "auto", compute: { module, entryPoint: "main" } });
}

function upload(device: GPUDevice, values: Float32Array): GPUBuffer {
  const buffer = device.createBuffer({ size: values.byteLength, usage: USAGE.storage | USAGE.copyTo });
  device.queue.writeBuffer(buffer, 0, values.buffer, values.byteOffset, values.byteLength);
  return buffer;
}
