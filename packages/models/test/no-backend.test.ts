import { engine } from "@tensorflow/tfjs-core";
import { trainLayersClassifier } from "@trajnet/models";
import { expect, test } from "vitest";
import { rays } from "./samples.js";

test("importing the package registers no backend, and training then says what to import", async () => {
  expect(engine().backendNames()).toEqual([]);
  await expect(trainLayersClassifier(rays(6))).rejects.toThrow("@tensorflow/tfjs-backend-wasm");
});
