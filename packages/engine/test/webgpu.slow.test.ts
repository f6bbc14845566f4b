import { loadClassifier } from "@trajnet/engine";
import { loadGpuClassifier } from "@trajnet/engine/webgpu";
import { expect, onTestFinished } from "vitest";
import { largestDifference, randomInputs, randomModel, rays, VARIANTS } from "../../models/test/samples.js";
import { testNeeding } from "../../preprocess/test/shared-data.js";

// Dawn's globals are left unset, as a consumer may leave them. Node crashes if `gpu` is collected.
const gpu = await import("webgpu").then(
  ({ create }) => create([]),
  () => undefined,
);
globalThis.keptGpu = gpu;
const gpuTest = testNeeding("a WebGPU adapter", Boolean(await gpu?.requestAdapter()));

async function openDevice() {
  const device = await (await gpu.requestAdapter()).requestDevice();
  onTestFinished(() => device.destroy());
  return device;
}

/** The same device with some members replaced. WebGPU grants no limit below its defaults, so this is how to get one. */
const altered = (device, members) =>
  new Proxy(device, {
    get: (_, key) => members[key] ?? (typeof device[key] === "function" ? device[key].bind(device) : device[key]),
  });

function withSmallLimits(device, bytes) {
  const limits = { maxBufferSize: bytes, maxStorageBufferBindingSize: bytes, maxComputeWorkgroupsPerDimension: 65_535 };
  const createBuffer = (descriptor) => {
    expect(descriptor.size).toBeLessThanOrEqual(bytes);
    return device.createBuffer(descriptor);
  };
  return altered(device, { limits, createBuffer });
}

async function expectMatch(model, device, counts) {
  const [onGpu, onCpu] = [
    await loadGpuClassifier(model, { device }),
    await loadClassifier(model, { precision: "float32" }),
  ];
  for (const count of counts) {
    const inputs = randomInputs(count, model.network.points, count);
    expect(largestDifference(await onGpu.predict(inputs), onCpu.predict(inputs)), `${count} tracks`).toBeLessThan(1e-4);
  }
  onGpu.dispose();
}

for (const variant of VARIANTS) {
  gpuTest(`${variant} matches the engine from one track to past a buffer's limit`, async () => {
    // 8,192 tracks' points fill the smaller buffer. F's weights need the larger, which 256 tracks' features fill.
    const bytes = variant === "F" ? 2 ** 22 : 2 ** 20;
    const model = await randomModel({ variant });
    await expectMatch(model, withSmallLimits(await openDevice(), bytes), [1, 2, 63, 64, 65, 1000, 8193, 3]);
  });

  gpuTest(`${variant} matches the engine with an odd number of points, and with more than a workgroup's`, async () => {
    for (const points of [5, 131]) await expectMatch(await randomModel({ variant, points }), await openDevice(), [70]);
  });
}

gpuTest("an input larger than the device's own buffer limit is split", async () => {
  const device = await openDevice();
  const model = await randomModel({ variant: "M", points: 512, pointUnits: [32], headUnits: [32] });
  await expectMatch(model, device, [device.limits.maxStorageBufferBindingSize / 4096 + 1]);
});

gpuTest("the shaders follow any description", async () => {
  const device = await openDevice();
  await expectMatch(
    await randomModel({ variant: "D", points: 2, pointUnits: [32], headUnits: [5], classes: 2 }),
    device,
    [130],
  );
  const wide = { variant: "D", points: 65, pointUnits: [3, 7, 30, 288], headUnits: [70, 33, 19], classes: 70 };
  await expectMatch(await randomModel(wide), device, [130]);
});

gpuTest("calls made at once, and views into a larger array, each get their own answers", async () => {
  const model = await randomModel({ variant: "D" });
  const classifier = await loadGpuClassifier(model, { device: await openDevice() });
  const inputs = randomInputs(300, 16);
  const parts = [inputs.subarray(0, 32), inputs.subarray(32, 32 * 200), inputs.subarray(32 * 200)];
  const answers = await Promise.all([...parts, inputs].map(classifier.predict));
  expect(Float32Array.from(answers.slice(0, 3).flatMap((part) => [...part]))).toEqual(answers[3]);
  expect((await classifier.classifyAll(rays(5))).map(({ label }) => label)).toEqual(
    (await loadClassifier(model)).classifyAll(rays(5)).map(({ label }) => label),
  );
});

gpuTest("a bad number in any chunk is refused by its track, and the next call works", async () => {
  const device = withSmallLimits(await openDevice(), 2 ** 20);
  const classifier = await loadGpuClassifier(await randomModel({ variant: "A" }), { device });
  for (const value of [Number.NaN, -Infinity, 2e9]) {
    const inputs = randomInputs(2100, 16).fill(value, 32 * 2000 + 31, 32 * 2001);
    await expect(classifier.predict(inputs)).rejects.toThrow("in track 2001,");
  }
  expect((await classifier.predict(new Float32Array(32).fill(1e8))).every(Number.isFinite)).toBe(true);
});

gpuTest("a lost device is an error, during a call, after it and at loading", async () => {
  const device = await openDevice();
  const model = await randomModel({ variant: "A" });
  const losing = altered(device, {
    createCommandEncoder() {
      queueMicrotask(() => device.destroy());
      return device.createCommandEncoder();
    },
  });
  const classifier = await loadGpuClassifier(model, { device: losing });
  await expect(classifier.predict(randomInputs(2000, 16))).rejects.toThrow("The GPU device was lost");
  await expect(classifier.classify(rays(1)[0])).rejects.toThrow("The GPU device was lost");
  await expect(loadGpuClassifier(model, { device })).rejects.toThrow("The GPU device was lost");
});

gpuTest("work that the device refuses is an error, and never zeros", async () => {
  const device = await openDevice();
  const createBindGroup = (descriptor) => device.createBindGroup({ ...descriptor, entries: [] });
  const classifier = await loadGpuClassifier(await randomModel({ variant: "A" }), {
    device: altered(device, { createBindGroup }),
  });
  await expect(classifier.predict(randomInputs(3, 16))).rejects.toThrow("The GPU refused the work");
});

gpuTest("dispose lets a call finish, and then frees every buffer", async () => {
  const device = await openDevice();
  let live = 0;
  const createBuffer = (descriptor) => {
    const buffer = device.createBuffer(descriptor);
    const destroy = buffer.destroy.bind(buffer);
    live++;
    return Object.defineProperty(buffer, "destroy", { value: () => destroy() ?? live-- });
  };
  const classifier = await loadGpuClassifier(await randomModel({ variant: "A" }), {
    device: altered(device, { createBuffer }),
  });
  const calls = [1, 200].map((count) => classifier.predict(randomInputs(count, 16)));
  classifier.dispose();
  expect(await calls[1]).toHaveLength(1400);
  await expect(classifier.predict(randomInputs(1, 16))).rejects.toThrow("disposed");
  await expect.poll(() => live).toBe(0);
});

gpuTest("a missing device, or one too small for the model, gets one sentence", async () => {
  const model = await randomModel({ variant: "F" });
  await expect(loadGpuClassifier(model)).rejects.toThrow("needs { device }");
  const device = withSmallLimits(await openDevice(), 2 ** 20);
  await expect(loadGpuClassifier(model, { device })).rejects.toThrow("the device's limit is 1048576");
});
