import { createRequire } from "node:module";
import util from "node:util";
import { getBackend } from "@tensorflow/tfjs-core";
import { loadLayersClassifier, trainLayersClassifier } from "@trajnet/models";
import { expect } from "vitest";
import { testNeeding } from "../../preprocess/test/shared-data.js";
import { conformance } from "./conformance.js";

const folder = process.env.TRAJNET_TFJS_NODE;

conformance({
  check: testNeeding("the tfjs-node binding", folder !== undefined),
  async open() {
    // As a consumer does it: two functions that Node removed go back, and importing the package registers its backend.
    Object.assign(util, { isNullOrUndefined: (value) => value == null, isArray: Array.isArray });
    createRequire(import.meta.url)(`${folder}/@tensorflow/tfjs-node`);
    expect(getBackend()).toBe("tensorflow");
    return { train: trainLayersClassifier, load: loadLayersClassifier };
  },
});
