import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tracksToCsv } from "@trajnet/datasets";
import { expect, test } from "vitest";
import { largestDifference, rays } from "../../models/test/samples.js";
import { testNeeding } from "../../preprocess/test/shared-data.js";
import { scratchFolder, trajnet } from "./trajnet.js";

const binding = process.env.TRAJNET_TFJS_NODE;
const fullTest = testNeeding("the tfjs-node binding and a software adapter", binding && process.env.VK_DRIVER_FILES);

function workspace() {
  const folder = scratchFolder();
  const [tracks, model] = [join(folder, "tracks.csv"), join(folder, "site.model")];
  writeFileSync(tracks, [...tracksToCsv(rays(6))].join(""));
  return { tracks, model, training: ["train", tracks, "-o", model, "--epochs", "2", "--points", "5"] };
}

const CASES = [
  ["trajnet-d", "tfjs-wasm", ["engine", "engine-webgpu", "tfjs-cpu", "tfjs-webgpu"]],
  ["lstm", "tfjs-wasm", ["tfjs-node", "tfjs-webgpu"]],
  ["cnn", "tfjs-node", ["tfjs-wasm", "tfjs-webgpu"]],
];

for (const [network, trainedOn, others] of CASES) {
  fullTest(`a ${network} trained on ${trainedOn} gives the same answers on ${others.join(", ")}`, () => {
    const { tracks, model, training } = workspace();
    const env = { ...process.env, NODE_PATH: binding };
    expect(trajnet([...training, "--network", network, "--backend", trainedOn], { env }).status).toBe(0);
    const confidencesOn = (backend) => {
      const { status, stdout, stderr } = trajnet(["classify", tracks, "--model", model, "--backend", backend], { env });
      const [header, ...rows] = stdout.trim().split(/\r?\n/);
      expect([status, header, rows.length]).toEqual([0, "id,label,confidence,novelty", 6]);
      if (backend.endsWith("webgpu")) expect(stderr).toMatch(/WebGPU is using llvmpipe.*a software adapter/);
      else expect(stderr).toBe("");
      return rows.map((row) => Number(row.split(",")[2]));
    };
    const expected = confidencesOn(trainedOn);
    for (const backend of others)
      expect(largestDifference(confidencesOn(backend), expected), backend).toBeLessThan(2e-3);
  });
}

test.each([
  [["--backend", "tfjs-node-gpu"], /^This backend needs .* "npm install @tensorflow\/tfjs-node-gpu"\.\n$/],
  [["--backend", "engine", "--network", "lstm"], /^The engine backend runs only TrajNets.*\n$/],
  [["--backend", "engine-webgpu"], /^WebGPU found no adapter.*\n$/m],
])("%j gets one sentence", (flags, sentence) => {
  const { status, stderr } = trajnet([...workspace().training, ...flags], {
    env: { ...process.env, VK_DRIVER_FILES: "none" },
  });
  expect(stderr).toMatch(sentence);
  expect(status).toBe(2);
});
