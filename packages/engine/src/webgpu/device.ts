/// <reference types="@webgpu/types" />

/** The specification's values. Dawn in Node defines `GPUBufferUsage` and `GPUMapMode` only if its user asks. */
export const USAGE = { mapRead: 0x1, copyFrom: 0x4, copyTo: 0x8, storage: 0x80 } as const;
export const MAP_READ = 0x1;

/** The most bytes that one storage buffer may hold. */
export const bufferLimit = ({ limits }: GPUDevice): number =>
  Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);

/**
 * Makes synchronous calls on the device, and rejects if it refuses one. WebGPU throws nothing by itself: it would leave
 * zeros in the results.
 */
export async function checked<Result>(device: GPUDevice, calls: () => Result): Promise<Result> {
  const filters = ["validation", "internal", "out-of-memory"] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  let result: Result;
  let errors: Promise<GPUError | null>[];
  try {
    result = calls();
  } finally {
    errors = filters.map(() => device.popErrorScope());
  }
  const error = (await Promise.all(errors)).find(Boolean);
  if (error) throw new Error(`The GPU refused the work: ${error.message}`);
  return result;
}

/** Rejects if the device says, within `waitMilliseconds`, that it is lost. */
export async function throwIfLost(device: GPUDevice, waitMilliseconds = 0): Promise<void> {
  const loss = await Promise.race([device.lost, new Promise<void>((resolve) => setTimeout(resolve, waitMilliseconds))]);
  if (loss) throw new Error(`The GPU device was lost (${loss.reason}): ${loss.message}`);
}

/** A lost device fails what is pending first, and may say that it is lost a little later. */
const LOSS_NOTICE_MILLISECONDS = 50;

/** Throws the loss of the device if that is what lies behind `error`, and `error` itself otherwise. */
export async function explainFailure(device: GPUDevice, error: unknown): Promise<never> {
  await throwIfLost(device, LOSS_NOTICE_MILLISECONDS);
  throw error;
}
