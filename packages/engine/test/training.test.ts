import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { foldWeights } from "@trajnet/engine/backend";
import { fromPoints } from "@trajnet/preprocess";
import { expect, test } from "vitest";
import { largestGap, tracksAlong } from "./ways.js";

const NAMES = ["east", "nextLane", "west", "turn"];
const labelsOf = (items) => items.map(({ label }) => label);
const moved = (tracks, change) => tracks.map((track) => ({ ...track, xy: track.xy.map(change) }));

test("the default network tells lanes and directions apart, from a few tracks, in map coordinates too", async () => {
  for (const offset of [0, 5e6]) {
    const [known, unseen] = [1, 2].map((seed) => moved(tracksAlong(NAMES, 8, seed), (value) => value + offset));
    expect(labelsOf((await trainClassifier(known)).classifyAll(unseen))).toEqual(labelsOf(unseen));
  }
});

test("a class of two lanes leaves the thinly used lane between them to its own class", async () => {
  const lane = (y, label, count) =>
    Array.from({ length: count }, (_, i) =>
      fromPoints(
        [0, 100].map((x) => [x, y + i / count]),
        { label },
      ),
    );
  const { classifyAll } = await trainClassifier([
    ...lane(0, "outer", 150),
    ...lane(10, "inner", 5),
    ...lane(20, "outer", 150),
  ]);
  const answers = classifyAll(lane(10, "inner", 7));
  expect(labelsOf(answers)).toEqual(Array(7).fill("inner"));
  expect(Math.min(...answers.map(({ confidence }) => confidence))).toBeGreaterThan(0.8);
});

test("with scale: track, a shape is known at any place and size", async () => {
  const classifier = await trainClassifier(tracksAlong(["east", "turn", "swerve"], 10), {
    scale: "track",
    epochs: 150,
  });
  const unseen = moved(tracksAlong(["east", "turn", "swerve"], 5, 2), (value) => 0.01 * value - 4000);
  expect(labelsOf(classifier.classifyAll(unseen))).toEqual(labelsOf(unseen));
});

test("with partial, a piece is placed where it can be, and is in doubt where two classes share it", async () => {
  const classifier = await trainClassifier(tracksAlong(["east", "turn", "south"], 30), { partial: true });
  const exit = classifier.classify(
    fromPoints([
      [50, 70],
      [50, 100],
    ]),
  );
  const shared = classifier.classify(
    fromPoints([
      [0, 50],
      [30, 50],
    ]),
  );
  expect(exit.label).toBe("turn");
  expect(exit.confidence).toBeGreaterThan(0.9);
  expect(["east", "turn"]).toContain(shared.label);
  expect(shared.confidence).toBeLessThan(0.75);
});

test.each(["trajnet-a", "trajnet-f", "trajnet-d"])("%s is saved with the answers of its last step", async (network) => {
  const tracks = tracksAlong(NAMES, 10);
  let last = null;
  const onStep = async ({ step, steps, prepare, predict }) => {
    if (step === steps) last = await predict(prepare(tracks));
  };
  const { model, prepare } = await trainClassifier(tracks, { network, points: 5, epochs: 30, onStep });
  const { predict } = await loadClassifier(model, { precision: "float32" });
  expect(largestGap(last, predict(prepare(tracks)))).toBeLessThan(1e-5);
});

test("the default recipe leaves few of the last point layer's units firing, and the paper's about half", async () => {
  const tracks = tracksAlong(NAMES, 10);
  const firingShare = async (recipe) => {
    const { model, prepare } = await trainClassifier(tracks, { recipe, epochs: 400 });
    const { point } = foldWeights(model.network, model.tensors);
    const through = (inputs, { kernel, bias, units }) =>
      bias.map((start, unit) =>
        Math.max(
          0,
          inputs.reduce((sum, value, i) => sum + value * kernel[i * units + unit], start),
        ),
      );
    const xy = prepare(tracks);
    const outputs = Array.from({ length: xy.length / 2 }, (_, i) => [
      ...point.reduce(through, xy.subarray(2 * i, 2 * i + 2)),
    ]).flat();
    return outputs.filter((value) => value > 0).length / outputs.length;
  };
  // A normal variable is 1.5 standard deviations above its mean 7 % of the time.
  expect(await firingShare("default")).toBeLessThan(0.15);
  expect(await firingShare("paper")).toBeGreaterThan(0.35);
});

test("labels are in natural order, whatever the order of the tracks", async () => {
  const tracks = ["10", "b", "2", "__proto__"].map((label, i) => fromPoints([[i, 0]], { label }));
  expect((await trainClassifier(tracks, { epochs: 1 })).labels).toEqual(["2", "10", "__proto__", "b"]);
});

test("progress ends at its total, and a signal from a timer stops training", async () => {
  const tracks = tracksAlong(NAMES, 5);
  const seen = [];
  await trainClassifier(tracks, { epochs: 3, onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1)).toMatchObject({ task: "training", done: 3, total: 3 });
  await expect(trainClassifier(tracks, { epochs: 1e6, signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

const [east, west] = tracksAlong(["east", "west"], 1);
test.each([
  [[], {}, "There are no tracks to train on."],
  [
    [
      { ...east, label: undefined },
      { ...west, label: "" },
    ],
    {},
    "None of the 2 tracks has a label",
  ],
  [[east, { ...west, label: undefined }], {}, '1 of the 2 tracks have no label (the first is "west0")'],
  [[east, east], {}, 'Every track has the label "east"'],
  [[east, { ...west, xy: Float64Array.of(1, 2, Infinity, 3) }], {}, 'Track "west0", point 2: x is Infinity'],
  [[east, west], { points: 1 }, "points is 1, where a whole number from 2 to 512 was expected."],
  [[east, west], { epochs: 0.5 }, "epochs is 0.5"],
  [[east, west], { scale: "world" }, 'scale is "world", where "scene" or "track" was expected.'],
  [[east, west], { network: "lstm" }, "@trajnet/models"],
  [[east, west], { network: "trajnet-f", points: 512, batchSize: 4096 }, "needs over 2 GB"],
])("bad input %# gets its sentence", async (tracks, options, sentence) => {
  await expect(trainClassifier(tracks, options)).rejects.toMatchObject({
    code: "TRAJNET_INPUT",
    message: expect.stringContaining(sentence),
  });
});
