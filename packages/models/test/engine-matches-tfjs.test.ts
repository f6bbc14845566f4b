import "@tensorflow/tfjs-backend-wasm";
import { setBackend } from "@tensorflow/tfjs-core";
import { loadClassifier } from "@trajnet/engine";
import { loadLayersClassifier, trainLayersClassifier, weightsOf } from "@trajnet/models";
import { seededRandom } from "@trajnet/preprocess";
import { beforeAll, describe, expect, test } from "vitest";
import { engineLearner } from "../../engine/src/training/learner.js";
import {
  gradientsOnTfjs,
  largestDifference,
  randomBatch,
  randomInputs,
  randomModel,
  rays,
  relativeError,
  VARIANTS,
} from "./samples.js";

beforeAll(() => setBackend("wasm"));

const CASES = VARIANTS.flatMap((variant) => [
  { variant, points: 16, batchSize: 20 },
  { variant, points: 7, batchSize: 13 },
]);

/** A batch norm removes any constant added before it, so both sides hold only rounding error for these. */
const HAS_NO_GRADIENT = /^(point|head)\d+\/bias$|^steps_norm\/beta$/;
/** Before a frozen batch norm these repeat its beta, and the engine does not train them. */
const HIDDEN_BIAS = /^(point|head)\d+\/bias$/;

describe.each(CASES)("$variant with $points points", ({ variant, points, batchSize }) => {
  test("the engine's 32-bit outputs are tfjs's", async () => {
    const model = await randomModel({ variant, points });
    const inputs = randomInputs(101, points);
    const expected = await (await loadLayersClassifier(model)).predict(inputs);
    const engine = await loadClassifier(model, { precision: "float32" });
    expect(largestDifference(engine.predict(inputs), expected)).toBeLessThan(1e-4);
    // Answers that hardly depend on the track would agree whatever the layers did.
    expect(largestDifference(expected.subarray(7), expected.subarray(0, -7))).toBeGreaterThan(0.05);
  });

  test.each([false, true])(
    "one step's loss, gradients and moving statistics are tfjs's, frozen: %s",
    async (frozen) => {
      const model = await randomModel({ variant, points, dropout: 0 });
      const batch = { ...randomBatch(model.network, batchSize), frozen };
      const expected = gradientsOnTfjs(model, batch);
      const moved = await weightsOf(expected.layersModel);
      const weights = Object.fromEntries(Object.keys(moved).map((name) => [name, model.tensors[name]]));
      const learner = await engineLearner(model.network, weights, { batchSize, random: seededRandom(1) });
      const { loss, gradients } = learner.gradients(batch);

      expect(loss).toBeCloseTo(expected.loss, 4);
      for (const [name, values] of Object.entries(expected.gradients)) {
        if (frozen && HIDDEN_BIAS.test(name)) continue;
        if (!frozen && HAS_NO_GRADIENT.test(name))
          expect(largestDifference(gradients[name].values, values), name).toBeLessThan(1e-5);
        else expect(relativeError(gradients[name].values, values), name).toBeLessThan(1e-3);
      }
      for (const [name, { values }] of Object.entries(learner.weights())) {
        expect(largestDifference(values, moved[name].values), name).toBeLessThan(1e-4);
      }
    },
  );
});

test("a model trained on tfjs runs on the engine", async () => {
  const trained = await trainLayersClassifier(rays(18), { points: 5, epochs: 5, batchSize: 6 });
  const inputs = trained.prepare(rays(9, 2));
  const engine = await loadClassifier(trained.toBytes(), { precision: "float32" });
  expect(largestDifference(engine.predict(inputs), await trained.predict(inputs))).toBeLessThan(1e-4);
});

test("the engine's loader sends a baseline's file to this package", async () => {
  const trained = await trainLayersClassifier(rays(6), { network: "rnn", points: 2, epochs: 1, batchSize: 6 });
  await expect(loadClassifier(trained.toBytes())).rejects.toThrow("@trajnet/models");
});
