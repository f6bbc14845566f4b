import "@tensorflow/tfjs-backend-cpu";
import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import {
  buildCnn,
  buildLstm,
  buildRnn,
  buildTrajNet,
  loadLayersClassifier,
  setWeights,
  toLayersModel,
  trainLayersClassifier,
  weightsOf,
} from "@trajnet/models";
import { seededRandom } from "@trajnet/preprocess";
import { beforeEach, expect, test } from "vitest";
import { layersLearner } from "../src/training/learner.js";
import { withTrainingKernels } from "../src/training/wasm-kernels.js";
import {
  gradientsOnTfjs,
  largestDifference,
  randomBatch,
  randomInputs,
  randomModel,
  rays,
  relativeError,
} from "./samples.js";

tf.enableProdMode();
beforeEach(() => tf.setBackend("wasm"));

function countOf(model) {
  const count = model.countParams();
  model.dispose();
  return count;
}

test("the networks have the paper's parameters at 19 classes", () => {
  const options = { classes: 19, points: 16 };
  const trajNets = ["A", "M", "F"].map((variant) => buildTrajNet({ ...options, variant }));
  expect(trajNets.map(countOf)).toEqual([112_931, 112_931, 1_095_971]);
  // The paper's 351 thousand for the LSTM counts cuDNN's second bias.
  expect([buildRnn, buildLstm, buildCnn].map((build) => countOf(build(options)))).toEqual([101_523, 349_203, 189_001]);
});

test.each([
  [16, 1095],
  [32, 2145],
  [64, 4241],
  [128, 8436],
])("at %i points only F grows, to Table 3's %i thousand", (points, thousands) => {
  expect(Math.abs(countOf(buildTrajNet({ variant: "F", classes: 19, points })) / 1000 - thousands)).toBeLessThan(1);
  expect(countOf(buildTrajNet({ variant: "A", classes: 19, points }))).toBe(112_931);
});

test("bad options get one sentence, and leave no tensor behind", async () => {
  const before = tf.memory().numTensors;
  expect(() => buildTrajNet({ classes: 19 })).toThrow(/variant is undefined/);
  expect(() => buildRnn({ classes: 1 })).toThrow(/classes is 1/);
  expect(() => buildLstm({ classes: 3, points: 1.5 })).toThrow(/points is 1.5/);
  await expect(trainLayersClassifier(rays(6), { network: "gru" })).rejects.toThrow(/"gru", where .* lstm or cnn/);
  await expect(loadLayersClassifier("model.trajnet")).rejects.toThrow(/bytes/);
  const model = await randomModel({ variant: "A" });
  expect(() => toLayersModel({ ...model, network: { ...model.network, name: "rnn" } })).toThrow(/rnn1\/kernel/);
  expect(tf.memory().numTensors).toBe(before);
});

test("weights come out of tfjs as they went in, and a wrong set changes nothing", async () => {
  const { tensors } = await randomModel({ variant: "D" });
  const built = buildTrajNet({ variant: "D", classes: 7 });
  setWeights(built, tensors);
  const { tensors: other } = await randomModel({ variant: "D", points: 5 });
  expect(() => setWeights(built, other)).toThrow(/do not fit/);
  const weights = await weightsOf(built);
  expect(Object.keys(weights).sort()).toEqual(
    Object.keys(tensors)
      .filter((name) => !name.startsWith("novelty/"))
      .sort(),
  );
  for (const name in weights) expect(largestDifference(weights[name].values, tensors[name].values)).toBe(0);
});

test.each([buildRnn, buildLstm])("a recurrent kernel starts with orthonormal rows", async (build) => {
  const [, { shape, values }] = Object.entries(await weightsOf(build({ classes: 3 }))).find(([name]) =>
    /recurrent/.test(name),
  );
  const kernel = tf.tensor(values, shape);
  expect(largestDifference(tf.matMul(kernel, kernel, false, true).dataSync(), tf.eye(128).dataSync())).toBeLessThan(
    1e-5,
  );
});

test("a built network trains under tfjs's own fit", async () => {
  const built = buildTrajNet({ variant: "D", classes: 2, points: 4 });
  // Left alone, tfjs draws the dropout and the order from Math.random.
  for (const layer of built.layers) if (layer.getClassName() === "Dropout") layer.seed = 1;
  built.compile({ optimizer: "adam", loss: "categoricalCrossentropy" });
  const inputs = tf.tensor(randomInputs(8, 4), [8, 4, 2]);
  const { history } = await built.fit(inputs, tf.cast(tf.oneHot([0, 1, 0, 1, 0, 1, 0, 1], 2), "float32"), {
    epochs: 25,
    shuffle: false,
    verbose: 0,
  });
  expect(Math.max(...history.loss.slice(-5))).toBeLessThan(Math.max(...history.loss.slice(0, 5)) / 2);
});

test("each step drops other units", async () => {
  const model = await randomModel({ variant: "A", points: 4 });
  const learner = layersLearner({ network: model.network, layersModel: toLayersModel(model) }, seededRandom(1));
  const batch = randomBatch(model.network, 6);
  // With a learning rate of 0, only the masks can change the loss.
  const losses = [await learner.step(batch, 0), await learner.step(batch, 0), await learner.step(batch, 0)];
  expect(new Set(losses).size).toBe(3);
});

test.each([2, 3])("our wasm kernels give plain JavaScript's gradients, through %i-wide convolutions", async (size) => {
  const shapes = [
    [2, 7, 6, 3],
    [size, size, 3, 5],
    [45, 4],
  ];
  const gradients = () => {
    const loss = (image, filter, kernel) => {
      // The offset makes whole windows negative, where the wasm backend's pooling gradient is unreliable.
      const features = tf.relu(tf.maxPool(tf.sub(tf.conv2d(image, filter, 1, "same"), 3), 2, 2, "valid"));
      return tf.sum(tf.square(tf.matMul(tf.reshape(features, [2, 45]), kernel)));
    };
    const values = shapes.map((shape, i) => tf.randomNormal(shape, 0, 1, "float32", i + 1));
    return withTrainingKernels(() => tf.grads(loss)(values)).map((gradient) => gradient.dataSync());
  };
  const ownProduct = tf.getKernel("BatchMatMul", "wasm");
  const onWasm = gradients();
  expect([tf.getKernel("BatchMatMul", "wasm"), tf.getKernel("Conv2DBackpropFilter", "wasm")]).toEqual([
    ownProduct,
    undefined,
  ]);
  await tf.setBackend("cpu");
  for (const [i, expected] of gradients().entries()) expect(relativeError(onWasm[i], expected)).toBeLessThan(1e-5);
});

test("a batch that the CNN takes in parts has the gradient of the whole", async () => {
  const { model } = await trainLayersClassifier(rays(6), { network: "cnn", points: 5, epochs: 1, batchSize: 3 });
  const { inputs, targets } = randomBatch(model.network, 20);
  const halves = [0, 1].map((i) => ({
    inputs: inputs.slice(100 * i, 100 * i + 100),
    targets: targets.slice(30 * i, 30 * i + 30),
  }));
  const [whole, first, second] = [{ inputs, targets }, ...halves].map((batch) => gradientsOnTfjs(model, batch));
  const mean = first.gradients["conv1/kernel"].map((value, i) => (value + second.gradients["conv1/kernel"][i]) / 2);
  expect(relativeError(whole.gradients["conv1/kernel"], mean)).toBeLessThan(1e-4);
  expect(whole.loss).toBeCloseTo((first.loss + second.loss) / 2, 5);
});

test("a long batch is answered as its tracks are alone, staged or not", async () => {
  const classifier = await loadLayersClassifier(await randomModel({ variant: "D", points: 128 }));
  const inputs = randomInputs(300, 128);
  const all = await classifier.predict(inputs);
  expect(largestDifference(all.subarray(-7), await classifier.predict(inputs.subarray(-256)))).toBeLessThan(1e-6);
  expect(await classifier.stage(inputs)()).toEqual(all);
});
