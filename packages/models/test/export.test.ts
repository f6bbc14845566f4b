import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { loadLayersModel } from "@tensorflow/tfjs-layers";
import { toOnnx } from "@trajnet/engine/onnx";
import { loadLayersClassifier, toLayersFiles, trainLayersClassifier } from "@trajnet/models";
import ort from "onnxruntime-node";
import { beforeAll, expect, test } from "vitest";
import { largestDifference, randomInputs, randomModel, rays, VARIANTS } from "./samples.js";

beforeAll(() => tf.setBackend("wasm"));

const CASES = VARIANTS.flatMap((variant) => [2, 7, 16].map((points) => ({ variant, points })));

test.each(CASES)("ONNX Runtime answers as tfjs does for $variant with $points points", async ({ variant, points }) => {
  const model = await randomModel({ variant, points });
  const reference = await loadLayersClassifier(model);
  const session = await ort.InferenceSession.create(toOnnx(model), { intraOpNumThreads: 1 });
  for (const count of [1, 37]) {
    const inputs = randomInputs(count, points);
    const { probabilities } = await session.run({ points: new ort.Tensor(inputs, [count, points, 2]) });
    expect(probabilities.dims).toEqual([count, 7]);
    expect(largestDifference(probabilities.data, await reference.predict(inputs))).toBeLessThan(1e-5);
  }
  await session.release();
});

test("a baseline has no ONNX export, and the error says where it runs", async () => {
  const { model } = await trainLayersClassifier(rays(6), { network: "rnn", points: 2, epochs: 1, batchSize: 6 });
  expect(() => toOnnx(model)).toThrow(/rnn.*tfjs/);
});

async function loadFiles(files) {
  const json = JSON.parse(files["model.json"]);
  const read = async ([{ paths, weights }]) => [weights, files[paths[0]].buffer];
  return loadLayersModel(tf.io.fromMemory(await tf.io.getModelArtifactsForJSON(json, read)));
}

test.each(VARIANTS)("stock tfjs loads an exported %s, with its labels and scaling", async (variant) => {
  const model = await randomModel({ variant, points: 7 });
  const loaded = await loadFiles(await toLayersFiles(model));
  const inputs = randomInputs(5, 7);
  const expected = await (await loadLayersClassifier(model)).predict(inputs);
  expect(await loaded.predict(tf.tensor(inputs, [5, 7, 2])).data()).toEqual(expected);
  expect(loaded.getUserDefinedMetadata()).toMatchObject({
    labels: model.labels,
    preparation: { points: 7, scaling: model.preparation.scaling },
  });
});

test.each(["rnn", "lstm"])("stock tfjs loads an exported %s", async (network) => {
  const classifier = await trainLayersClassifier(rays(6), { network, points: 3, epochs: 2, batchSize: 6 });
  const loaded = await loadFiles(await toLayersFiles(classifier.model));
  const inputs = randomInputs(5, 3);
  expect(await loaded.predict(tf.tensor(inputs, [5, 3, 2])).data()).toEqual(await classifier.predict(inputs));
});
