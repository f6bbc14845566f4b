import { expect, test } from "vitest";
import { refusal, writeTracks } from "./labelled-tracks.js";
import { scratchFolder, trajnet } from "./trajnet.js";

const evaluate = (...args) => trajnet(["evaluate", "--epochs", "20", ...args]);

test("the result is the same on any number of threads", () => {
  const file = writeTracks(scratchFolder(), "noisy.csv", { noise: 90 });
  const [one, three] = ["1", "3"].map((n) => evaluate(file, "--folds", "2", "--seeds", "2", "--json", "--threads", n));
  expect(three.stdout).toBe(one.stdout);
  const result = JSON.parse(one.stdout);
  expect(result).toMatchObject({ network: "trajnet-d", protocol: "honest", tracks: 60, folds: 2 });
  expect(result.mistakes).not.toEqual([]);
  expect(one.stdout).not.toContain("optimistic");
});

test("a test set's mislabelled track shows in the score, its class and the matrix, and the best step is called optimistic", () => {
  const folder = scratchFolder();
  const test = writeTracks(folder, "test.csv", {
    tracks: 10,
    seed: 2,
    labelOf: (label, id) => (id === 0 ? "west" : label),
  });
  const { stdout } = evaluate(writeTracks(folder, "train.csv"), "--test", test, "--protocol", "paper", "--seeds", "1");
  expect(stdout).toMatch(/^Accuracy: 90\.00 %\n.*final weights.*\nOptimistic accuracy: \d+\.00 %/);
  expect(stdout).toMatch(/^west +4 +100\.0 +75\.0 +85\.7$/m);
  expect(stdout).toMatch(/^#3 west +1 +\. +3$/m);
});

test("a class with fewer tracks than folds gets a warning, and so do tracks left out for want of a label", () => {
  const file = writeTracks(scratchFolder(), "rare.csv", { labelOf: (label, id) => ["rare", "rare", ""][id] ?? label });
  expect(evaluate(file, "--folds", "3", "--threads", "1")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/only the 59 of 60 tracks.*"rare" \(2 tracks\) has fewer tracks than the 3 folds/s),
  });
});

test("mistakes in the options get one sentence, from a worker thread too", () => {
  const file = writeTracks(scratchFolder(), "tracks.csv");
  expect(evaluate(file, "--folds", "3", "--test", file)).toMatchObject(refusal("cannot be used with"));
  expect(evaluate(file, "--points", "9999", "--threads", "2")).toMatchObject(refusal("points is 9999"));
});
