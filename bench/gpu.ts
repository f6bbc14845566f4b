// TrajNet-A from host memory to host memory on one card: the engine's WebGPU path, tfjs on WebGPU, and PyTorch.
import { simulateTracks } from "@trajnet/datasets";
import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { measureTime } from "@trajnet/eval";
import { openDawn } from "../packages/cli/src/backends/dawn.js";
import { openBackend } from "../packages/cli/src/backends/open.js";
import { timePyTorch } from "./gpu/pytorch.js";
import { timeTfjs } from "./gpu/tfjs.js";

const REPEATS = 5;
/** The first tracks, whose answers each contender must share with the CPU engine. */
const CHECKED_TRACKS = 100;

const { device } = await openDawn();
const isSoftware = device.adapterInfo.isFallbackAdapter;
const counts = isSoftware ? [CHECKED_TRACKS] : [9500, 1_000_000];
if (isSoftware) console.log("No GPU: this short run checks the benchmark, and its figures say nothing of GPU speed.\n");

const tracks = simulateTracks({ tracks: 500, seed: 1 });
const rows: string[] = [];
for (const points of [16, 128]) {
  const { model, prepare } = await trainClassifier(tracks, { network: "trajnet-a", points, epochs: 5 });
  const sample = prepare(tracks);
  const reference = await loadClassifier(model, { precision: "float32" });
  const expected = reference.predict(sample.subarray(0, CHECKED_TRACKS * 2 * points));
  const ours = await (await openBackend("engine-webgpu")).load(model);
  for (const count of counts) {
    const inputs = new Float32Array(count * 2 * points);
    for (let at = 0; at < inputs.length; at += sample.length) inputs.set(sample.subarray(0, inputs.length - at), at);
    const { medianSeconds } = await measureTime(() => ours.predict(inputs), { repeats: REPEATS });
    const results = [
      { name: "engine-webgpu", seconds: medianSeconds, answers: await ours.predict(inputs) },
      await timeTfjs(model, inputs, REPEATS),
      await timePyTorch(model, inputs, REPEATS),
    ];
    for (const { name, seconds, answers } of results) {
      if (!expected.every((value, i) => Math.abs(answers[i] - value) < 2e-3)) throw new Error(`${name} is wrong.`);
      const figures = [(1000 * seconds).toFixed(1), (seconds / medianSeconds).toFixed(2)];
      rows.push(`| ${[points, count.toLocaleString("en"), name, ...figures].join(" | ")} |`);
    }
  }
  ours.dispose?.();
}
console.log(
  ["| points | tracks | runs on | ms | time over ours |", "| --- | --- | --- | --- | --- |", ...rows].join("\n"),
);
