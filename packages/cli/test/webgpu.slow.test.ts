import { describe } from "vitest";
import { conformance, TRAJNETS } from "../../models/test/conformance.js";
import { testNeeding } from "../../preprocess/test/shared-data.js";
import { openDawn } from "../src/backends/dawn.js";
import { openBackend } from "../src/backends/open.js";

const check = testNeeding("a WebGPU adapter", await openDawn().then(Boolean, () => false));

describe("--backend tfjs-webgpu", () => {
  conformance({ check, open: (network) => openBackend("tfjs-webgpu", network) });
});

describe("--backend engine-webgpu", () => {
  conformance({ check, networks: TRAJNETS, open: (network) => openBackend("engine-webgpu", network) });
});
