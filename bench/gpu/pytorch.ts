import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Model } from "@trajnet/engine";
import { foldWeights } from "@trajnet/engine/backend";
import { batchSizes, type Result } from "./tfjs.js";

/** Runs the same weights, batch norm folded, in the Python that `TRAJNET_PYTHON` names. */
export function timePyTorch({ network, tensors }: Model, inputs: Float32Array, repeats: number): Result {
  const { points } = network;
  const job = {
    ...foldWeights(network, tensors),
    points,
    repeats,
    batchSizes: batchSizes(inputs.length / (2 * points), points),
  };
  const header = JSON.stringify(job, (_, value) => (value instanceof Float32Array ? [...value] : value));
  const output = execFileSync(
    process.env.TRAJNET_PYTHON ?? "python3",
    [fileURLToPath(new URL("time_pytorch.py", import.meta.url))],
    {
      input: Buffer.concat([Buffer.from(`${header}\n`), new Uint8Array(inputs.buffer)]),
      stdio: ["pipe", "pipe", "inherit"],
      encoding: "utf8",
      maxBuffer: 2 ** 24,
    },
  );
  const { device, seconds, answers } = JSON.parse(output);
  return { name: `PyTorch on ${device}`, seconds, answers: Float32Array.from(answers) };
}
