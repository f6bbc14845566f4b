import { loadClassifier, noveltyThreshold, trainClassifier } from "@trajnet/engine";
import { readModel, writeModel } from "@trajnet/engine/backend";
import { fromPoints, seededRandom } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drawTracks, reversed, WAYS } from "../../preprocess/test/drawn-tracks.js";
import { distanceTo } from "../src/novelty/typical-tracks.js";

const scene = (seed, count, ways = ["east", "turn", "south"]) => {
  const random = seededRandom(seed);
  return ways.flatMap((label) => drawTracks(random, count, WAYS[label], { label }));
};
// Novelty does not depend on the weights, so one epoch serves.
const train = (tracks, options = {}) => trainClassifier(tracks, { epochs: 1, ...options });
const novelShare = (classifier, tracks) =>
  classifier.classifyAll(tracks).filter(({ novelty }) => novelty > 1).length / tracks.length;

test("about 1 new normal track in 200 is novel", async () => {
  const share = novelShare(await train(scene(1, 700)), scene(2, 3000));
  expect(share).toBeGreaterThan(1 / 500);
  expect(share).toBeLessThan(1 / 100);
});

test.each([2, 16, 100])("the wrong way and another road are novel, at %i points", async (points) => {
  const classifier = await train(scene(1, 50), { points });
  expect(novelShare(classifier, scene(2, 30).map(reversed))).toBe(1);
  expect(
    novelShare(
      classifier,
      drawTracks(seededRandom(3), 30, [
        [0, 40],
        [100, 40],
      ]),
    ),
  ).toBe(1);
  expect(novelShare(classifier, scene(2, 100))).toBeLessThan(0.03);
});

test.each([1, 2, 5])("with %i of each class, the wrong way is novel and most normal tracks are not", async (count) => {
  const classifier = await train(scene(1, count));
  expect(novelShare(classifier, scene(2, 30).map(reversed))).toBe(1);
  expect(novelShare(classifier, scene(2, 100))).toBeLessThan(0.15);
});

test("a few wrong-way tracks in training do not make the wrong way normal", async () => {
  const classifier = await train([...scene(1, 200), ...scene(3, 2).map(reversed)]);
  expect(novelShare(classifier, scene(2, 30).map(reversed))).toBe(1);
});

test("a piece of a track is normal only after training on crops", async () => {
  const tracks = scene(1, 50);
  const pieces = drawTracks(seededRandom(2), 100, [
    [70, 50],
    [100, 50],
  ]);
  const partial = await train(tracks, { partial: true });
  expect(novelShare(await train(tracks), pieces)).toBe(1);
  expect(novelShare(partial, pieces)).toBeLessThan(0.03);
  expect(novelShare(partial, tracks.map(reversed))).toBe(1);
});

test("novelty is the same for any network, and after saving", async () => {
  const tracks = scene(1, 30);
  const noveltyBy = (classifier) => classifier.classifyAll(scene(2, 5)).map(({ novelty }) => novelty);
  const classifier = await train(tracks);
  expect(noveltyBy(await loadClassifier(classifier.toBytes()))).toEqual(noveltyBy(classifier));
  expect(noveltyBy(await train(tracks, { network: "trajnet-m" }))).toEqual(noveltyBy(classifier));
});

test("tracks that never move train a model with a finite novelty", async () => {
  const classifier = await train(["a", "a", "b"].map((label) => fromPoints([[5, 5]], { label })));
  expect(classifier.classify(fromPoints([[5, 5]])).novelty).toBe(0);
  expect(
    classifier.classify(
      fromPoints([
        [1e14, 0],
        [0, 0],
      ]),
    ).novelty,
  ).toSatisfy((score) => score > 1 && score < Infinity);
});

test("a dot is novel among shapes, however varied they are, unless dots were trained on", async () => {
  const random = seededRandom(1);
  const scribble = () => fromPoints(Array.from({ length: 6 }, () => [random.normal(), random.normal()]));
  const shapes = Array.from({ length: 60 }, (_, i) => ({ ...scribble(), label: `shape ${i % 2}` }));
  const dot = fromPoints([[0.1, 7]]);
  const noveltyAmong = async (tracks) =>
    (await trainClassifier(tracks, { scale: "track", epochs: 1 })).classify(dot).novelty;
  expect(await noveltyAmong(shapes)).toBeGreaterThan(1);
  expect(await noveltyAmong([...shapes, ...Array(10).fill({ ...dot, label: "tap" })])).toBeLessThan(1);
});

test("a model file without its typical tracks is refused", async () => {
  const { model } = await train(scene(1, 3));
  const { "novelty/tracks": _, ...tensors } = model.tensors;
  expect(() => readModel(writeModel({ ...model, tensors }))).toThrow("what a normal track is");
});

test("the shortened search finds the nearest typical track", async () => {
  const shape = fc.float32Array({ minLength: 12, maxLength: 12, min: -3, max: 3, noNaN: true });
  const typical = fc.record({ shape, width: fc.double({ min: 0.01, max: 1, noNaN: true }) });
  await fc.assert(
    fc.property(fc.array(typical, { minLength: 1 }), shape, (all, track) => {
      expect(distanceTo(all)(track, 0)).toBe(Math.min(...all.map((one) => distanceTo([one])(track, 0))));
    }),
    { seed: 1 },
  );
});

test("the threshold is the score that 1 in 200 exceeds", () => {
  expect(noveltyThreshold(Array.from({ length: 999 }, (_, i) => i + 1))).toBeCloseTo(995, 9);
});
