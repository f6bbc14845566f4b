import "@tensorflow/tfjs-backend-cpu";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { loadLayersModel } from "@tensorflow/tfjs-layers";
import { loadClassifier } from "@trajnet/engine";
import { writeModel } from "@trajnet/engine/backend";
import ort from "onnxruntime-node";
import { expect, test } from "vitest";
import { largestDifference, randomModel, rays } from "../../models/test/samples.js";
import { scratchFolder, trajnet } from "./trajnet.js";

tf.enableProdMode();
const model = await randomModel({ variant: "D" });
const engine = await loadClassifier(model);
const inputs = engine.prepare(rays(9));

function exportTo(format, name) {
  const folder = scratchFolder();
  const [source, out] = [join(folder, "site.model"), join(folder, name)];
  writeFileSync(source, writeModel(model));
  return { ...trajnet(["export", source, "--format", format, "-o", out]), out };
}

test("an ONNX export answers as the engine does", async () => {
  const { status, stdout, out } = exportTo("onnx", "site.onnx");
  expect([status, stdout]).toEqual([0, ""]);
  const session = await ort.InferenceSession.create(out, { intraOpNumThreads: 1 });
  const { probabilities } = await session.run({ points: new ort.Tensor(inputs, [9, 16, 2]) });
  expect(largestDifference(probabilities.data, engine.predict(inputs))).toBeLessThan(2e-3);
});

test("a tfjs export loads by its address, as on a web site, and answers as the engine does", async () => {
  const { status, out } = exportTo("tfjs", "public/site");
  expect(status).toBe(0);
  const fetchFunc = async (path) => new Response(readFileSync(path));
  const loaded = await loadLayersModel(tf.io.http(join(out, "model.json"), { fetchFunc }));
  expect(
    largestDifference(loaded.predict(tf.tensor(inputs, [9, 16, 2])).dataSync(), engine.predict(inputs)),
  ).toBeLessThan(2e-3);
});

test("an export never replaces the model that it came from", () => {
  const { status, stderr, out } = exportTo("onnx", "site.model");
  expect([status, stderr]).toEqual([2, `${out} is the model itself: give the export another name.\n`]);
  expect(Buffer.compare(readFileSync(out), writeModel(model))).toBe(0);
});
