import "@tensorflow/tfjs-backend-wasm";
import { setBackend } from "@tensorflow/tfjs-core";
import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { loadLayersClassifier, trainLayersClassifier } from "@trajnet/models";
import { beforeAll, describe } from "vitest";
import { conformance, TRAJNETS } from "./conformance.js";

beforeAll(() => setBackend("wasm"));

describe("on the engine", () => {
  conformance({ networks: TRAJNETS, open: async () => ({ train: trainClassifier, load: loadClassifier }) });
});

describe("on tfjs's wasm backend", () => {
  conformance({ open: async () => ({ train: trainLayersClassifier, load: loadLayersClassifier }) });
});
