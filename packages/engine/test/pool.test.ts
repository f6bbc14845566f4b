import { trainClassifier } from "@trajnet/engine";
import { createPool } from "@trajnet/engine/node";
import { afterAll, expect, test } from "vitest";
import { largestGap, tracksAlong } from "./ways.js";

const pool = createPool({ threads: 2 });
afterAll(() => pool.close());

const known = tracksAlong(["east", "west", "turn"], 10);
// At 128 points, 1,500 tracks are three workers' shares.
const options = { points: 128, epochs: 3 };
const many = tracksAlong(["east", "west", "turn"], 500, 2);
const local = await trainClassifier(known, options);

test("workers train the same bytes as the calling thread, and report progress", async () => {
  const done = [];
  const onProgress = (progress) => done.push(progress.done);
  const models = await Promise.all([1, 2, 1].map((seed) => pool.train(known, { ...options, seed, onProgress })));
  expect(models.map((model) => Buffer.compare(model.toBytes(), local.toBytes()) === 0)).toEqual([true, false, true]);
  expect(done.filter((steps) => steps === 3)).toHaveLength(3);
});

test("large batches of two models at once get the calling thread's answers, and leave the inputs alone", async () => {
  const other = await trainClassifier(known, { ...options, seed: 2 });
  const inputs = local.prepare(many);
  const [first, second] = await Promise.all([local.toBytes(), other.model].map(pool.load));
  const [answers, otherAnswers, probabilities] = await Promise.all([
    first.classifyAll(many),
    second.classifyAll(many),
    first.predict(inputs),
  ]);
  expect(answers).toEqual(local.classifyAll(many));
  expect(otherAnswers).toEqual(other.classifyAll(many));
  expect(inputs).toHaveLength(256 * many.length);
  expect(largestGap(probabilities, local.predict(inputs))).toBe(0);
});

test("workers predict for a model with more classes than inputs", async () => {
  const tracks = known.map((track, i) => ({ ...track, label: String(i % 7) }));
  const { model, predict } = await trainClassifier(tracks, { points: 2, epochs: 2 });
  const inputs = Float32Array.from({ length: 4 * 100_001 }, (_, i) => Math.sin(i));
  const probabilities = await (await pool.load(model)).predict(inputs);
  expect(probabilities).toHaveLength(7 * 100_001);
  expect(largestGap(probabilities, predict(inputs))).toBe(0);
});

test("a mistake found on a worker names its track", async () => {
  const tracks = many.with(1200, { id: "bad", xy: Float64Array.of(Number.NaN, 0) });
  await expect((await pool.load(local.model)).classifyAll(tracks)).rejects.toThrow('Track "bad", point 1');
  await expect(pool.train(known.slice(0, 3))).rejects.toMatchObject({ code: "TRAJNET_INPUT" });
});

test("a stopped job frees its worker, and closing rejects the running and the waiting", async () => {
  const single = createPool({ threads: 1 });
  const endless = { epochs: 1e6 };
  const stopped = single.train(known, { ...endless, signal: AbortSignal.timeout(100) });
  const next = single.train(known, options);
  await expect(stopped).rejects.toMatchObject({ name: "TimeoutError" });
  expect((await next).labels).toEqual(local.labels);
  const jobs = Promise.allSettled([single.train(known, endless), single.train(known, endless)]);
  single.close();
  expect((await jobs).map(({ reason }) => reason.message)).toEqual(Array(2).fill("The worker pool is closed."));
});
