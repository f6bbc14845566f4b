import { memory } from "@tensorflow/tfjs-core";
import { readModel } from "@trajnet/engine/backend";
import { describe, expect, test } from "vitest";
import { largestDifference, rays } from "./samples.js";

export const TRAJNETS = ["trajnet-d", "trajnet-a", "trajnet-m", "trajnet-f"];
export const NETWORKS = [...TRAJNETS, "rnn", "lstm", "cnn"];

const training = rays(18);
const unseen = rays(12, 2);

/** Dropout and batch norm's moving statistics make a TrajNet need more tracks than a baseline. */
const tracksFor = (network) => (TRAJNETS.includes(network) ? rays(72) : training);
const optionsFor = (network) => ({ network, points: 4, batchSize: 6, epochs: 5 });

/**
 * What every classifier does, whatever its network and backend. `open(network)` gives `{ train, load }`, and `check` is
 * vitest's `test` or one that may skip.
 */
export function conformance({ open, networks = NETWORKS, check = test }) {
  describe.each(networks)("%s", (network) => {
    const options = optionsFor(network);
    const twoSteps = { ...options, batchSize: 3, epochs: 2 };
    let shared = null;
    const trained = () => {
      shared ??= open(network).then(({ train }) => train(tracksFor(network), options));
      return shared;
    };

    check("learns to classify tracks that it has not seen", async () => {
      const answers = await (await trained()).classifyAll(unseen);
      expect(answers.map(({ label }) => label)).toEqual(unseen.map(({ label }) => label));
    });

    check("predict, classify and classifyAll agree", async () => {
      const classifier = await trained();
      expect(classifier.labels).toEqual(["east", "north-west", "south-west"]);
      const probabilities = await classifier.predict(classifier.prepare(unseen));
      expect(probabilities).toBeInstanceOf(Float32Array);
      expect(probabilities).toHaveLength(3 * unseen.length);
      for (const [i, { label, confidence, novelty }] of (await classifier.classifyAll(unseen)).entries()) {
        const row = probabilities.subarray(3 * i, 3 * i + 3);
        expect(row[0] + row[1] + row[2]).toBeCloseTo(1, 5);
        expect([confidence, row[classifier.labels.indexOf(label)]]).toEqual([Math.max(...row), confidence]);
        expect(novelty).toBeGreaterThanOrEqual(0);
      }
      const alone = await classifier.classify(unseen[0]);
      expect(alone.confidence).toBeCloseTo(Math.max(...probabilities.subarray(0, 3)), 4);
      expect(await classifier.classifyAll([])).toEqual([]);
    });

    check("refuses inputs that are not whole tracks of finite numbers", async () => {
      const classifier = await trained();
      for (const inputs of [new Float32Array(7), new Float32Array(8).fill(Number.NaN, 3, 4), [1, 2]]) {
        await expect(async () => classifier.predict(inputs)).rejects.toMatchObject({ name: "InputError" });
      }
    });

    check("gives identical answers, and the same file, after saving and loading", async () => {
      const classifier = await trained();
      const loaded = await (await open(network)).load(readModel(classifier.toBytes()));
      expect(await loaded.classifyAll(unseen)).toEqual(await classifier.classifyAll(unseen));
      expect(Buffer.compare(loaded.toBytes(), classifier.toBytes())).toBe(0);
      loaded.dispose?.();
    });

    check("the same seed gives the same file, and another seed another", async () => {
      const { train } = await open(network);
      const files = [];
      for (const seed of [5, 5, 6]) {
        const classifier = await train(training.slice(0, 3), { ...twoSteps, seed });
        files.push(classifier.toBytes());
        classifier.dispose?.();
      }
      expect(files.map((file) => Buffer.compare(file, files[0]) === 0)).toEqual([true, true, false]);
    });

    check("shows each step's weights to onStep, and leaks no tensor whether it ends or is stopped", async () => {
      const { train } = await open(network);
      const before = memory().numTensors;
      const steps = [];
      const onStep = async ({ step, prepare, predict }) =>
        steps.push([step, await predict(prepare(unseen.slice(0, 3)))]);
      const classifier = await train(training.slice(0, 3), { ...twoSteps, onStep });
      const final = await classifier.predict(classifier.prepare(unseen.slice(0, 3)));
      classifier.dispose?.();
      expect(steps.map(([step, seen]) => [step, largestDifference(seen, final) < 2e-3])).toEqual([
        [1, false],
        [2, true],
      ]);

      const stop = new AbortController();
      const stopped = train(training, {
        ...twoSteps,
        signal: stop.signal,
        onStep: () => stop.abort(new Error("enough")),
      });
      await expect(stopped).rejects.toThrow("enough");
      expect(memory().numTensors).toBe(before);
    });
  });
}
