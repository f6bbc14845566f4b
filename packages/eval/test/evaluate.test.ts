import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { evaluate, gridOf, measureTime, runGrid } from "../src/index.js";

/** Track i lies at x = i, and its label is the parity of i. */
const tracksOf = (count, labelOf = (i) => String(i % 2)) =>
  Array.from({ length: count }, (_, i) => ({ id: `t${i}`, xy: Float64Array.of(i, 0), label: labelOf(i) }));
const wrongOn = (isWrong) => ({
  classifyAll: (tracks) => tracks.map(({ xy: [i] }) => ({ label: String((i + Number(isWrong(i))) % 2) })),
});
const stepWrongOn = (isWrong) => ({
  labels: ["0", "1"],
  prepare: (tracks) => Float32Array.from(tracks, ({ xy }) => xy[0]),
  predict: (inputs) => Float32Array.from([...inputs].flatMap((i) => ((i + Number(isWrong(i))) % 2 ? [0, 1] : [1, 0]))),
});

test("the score is the mean over seeds, with the sample standard deviation and the tracks that were wrong", async () => {
  const result = await evaluate(tracksOf(20), (_, { seed }) => wrongOn((i) => i < seed), { seeds: 3 });
  expect(result.runs.map((run) => run.accuracy)).toEqual([95, 90, 85]);
  expect(result).toMatchObject({ protocol: "honest", accuracy: 90, spread: 5, tracks: 20, folds: 5 });
  expect(result).not.toHaveProperty("optimisticAccuracy");
  expect(result.confusion.counts).toEqual([
    [26, 4],
    [2, 28],
  ]);
  expect(result.mistakes[0]).toEqual({ id: "t0", label: "0", predicted: "1", runs: 3 });
});

test("a classifier sees neither its test tracks in training nor their labels afterwards", async () => {
  const cheat = (train, options) => ({
    classifyAll: (tracks) =>
      tracks.map(({ id, label }) => ({
        label: label ?? train.find((t) => t.id === id)?.label ?? String(options.onStep),
      })),
  });
  const result = await evaluate(tracksOf(20), cheat);
  expect(result.mistakes.map(({ predicted }) => predicted)).toEqual(Array(20).fill("undefined"));
});

test("a test set is scored after training on everything, and its unknown classes get a warning", async () => {
  const fit = vi.fn(() => wrongOn(() => false));
  const result = await evaluate(tracksOf(10), fit, { test: tracksOf(4, (i) => (i === 3 ? "new" : String(i % 2))) });
  expect(fit.mock.calls.map(([train]) => train.length)).toEqual([10]);
  expect(result).toMatchObject({ accuracy: 75, spread: null, folds: null, tracks: 4 });
  expect(result.warnings).toEqual([expect.stringContaining('"new" (1 track) has test tracks but no training track')]);
});

test("the paper's protocol equals scoring every test track at every step, and keeps the honest score", async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.double({ min: 0.01, max: 0.6, noNaN: true }), async (seed, errorRate) => {
      const tracks = tracksOf(150);
      const random = seededRandom(seed);
      const fewest = new Map();
      let finalMistakes = 0;
      const fit = async (train, { onStep }) => {
        const test = tracks.filter((track) => !train.includes(track)).map(({ xy }) => xy[0]);
        let wrong = new Set();
        for (let step = 0; step < 8; step++) {
          wrong = new Set(test.filter(() => random.uniform() < errorRate));
          fewest.set(test.join(), Math.min(fewest.get(test.join()) ?? Infinity, wrong.size));
          await onStep(stepWrongOn((i) => wrong.has(i)));
        }
        finalMistakes += wrong.size;
        return wrongOn((i) => wrong.has(i));
      };
      const result = await evaluate(tracks, fit, { folds: 2, protocol: "paper" });
      const [first, second, ...others] = fewest.values();
      expect(others).toEqual([]);
      expect(result.optimisticAccuracy).toBeCloseTo(100 - (first + second) / 1.5, 9);
      expect(result.accuracy).toBeCloseTo(100 - finalMistakes / 15, 9);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("the paper's protocol refuses a fit that shows no steps", async () => {
  await expect(evaluate(tracksOf(20), () => wrongOn(() => false), { protocol: "paper" })).rejects.toThrow("onStep");
});

test("folds run at once up to the limit, in any order, with the same result and progress that only rises", async () => {
  let [running, most] = [0, 0];
  const fit = async (train, { onProgress }) => {
    most = Math.max(most, ++running);
    onProgress({ task: "training", done: 1, total: 2 });
    await sleep(train[3].xy[0] % 3);
    running--;
    return wrongOn((i) => i % 7 === train[3].xy[0]);
  };
  const alone = await evaluate(tracksOf(40), fit, { seeds: 2 });
  expect(most).toBe(1);
  const shares = [];
  const onProgress = ({ done, total }) => shares.push(done / total);
  expect(await evaluate(tracksOf(40), fit, { seeds: 2, concurrency: 3, onProgress })).toEqual(alone);
  expect(most).toBe(3);
  expect(shares).toEqual(shares.toSorted());
  expect(shares.at(-1)).toBe(1);
});

test("a failing fold stops the others, and its own error is thrown", async () => {
  let calls = 0;
  const fit = (_, { signal }) => (++calls === 2 ? Promise.reject(new Error("no memory")) : sleep(1e6, 0, { signal }));
  await expect(evaluate(tracksOf(20), fit, { concurrency: 2 })).rejects.toThrow("no memory");
  expect(calls).toBe(2);
});

test.each([
  [[], "There are no tracks"],
  [tracksOf(9, (i) => (i === 4 ? undefined : String(i % 2))), '1 of the 9 tracks lack one (the first is "t4")'],
  [tracksOf(9, () => "a"), 'Every track has the label "a"'],
  [tracksOf(9, String), "at least two classes that each have two or more tracks"],
])("tracks that cannot be scored are refused before any training (%#)", async (tracks, message) => {
  await expect(evaluate(tracks, expect.unreachable)).rejects.toThrow(message);
});

test("an interrupted grid resumes at the fold where it stopped, with the same results", async () => {
  const grid = gridOf({ network: ["a", "b"], every: [3, 4] });
  const stop = new AbortController();
  let fits = 0;
  const experiment = ({ every }, job) =>
    evaluate(
      tracksOf(20),
      () => {
        if (++fits === 7) stop.abort(new Error("interrupted"));
        return wrongOn((i) => i % every === 0);
      },
      job,
    );
  const store = new Map();
  await expect(runGrid(grid, experiment, { store, signal: stop.signal })).rejects.toThrow("interrupted");
  const resumed = await runGrid(grid, experiment, { store });
  expect(fits).toBe(20);
  expect(resumed.map(({ result }) => result.accuracy)).toEqual([65, 75, 65, 75]);
  expect(resumed).toEqual(await runGrid(grid, experiment));
});

test("timing drops the warm-up and untimed parts, waits for the work, and takes the median", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const costs = [9000, 4000, 1000, 8000, 2000];
  const timing = await measureTime(
    async (untimed) => {
      untimed(() => (now += 500));
      await null;
      now += costs.shift();
    },
    { repeats: 4 },
  );
  clock.mockRestore();
  expect(timing).toEqual({ medianSeconds: 3, seconds: [4, 1, 8, 2] });
});
