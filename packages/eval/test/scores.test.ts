import * as fc from "fast-check";
import { expect, test } from "vitest";
import { accuracy, classScores, confusionMatrix, kFold } from "../src/index.js";

// Expected values are from scikit-learn 1.9: accuracy_score, confusion_matrix, precision_recall_fscore_support with
// zero_division=nan, and StratifiedKFold.
const truth = [..."aaaaaabbbbcccdd"];
const predicted = [..."aaabacbbeaccbaa"];

test("accuracy and the confusion matrix equal scikit-learn's", () => {
  expect(accuracy(truth, predicted)).toBeCloseTo(53.333333, 5);
  expect(confusionMatrix(truth, predicted)).toEqual({
    labels: [..."abcde"],
    counts: [
      [4, 1, 1, 0, 0],
      [1, 2, 0, 0, 1],
      [0, 1, 2, 0, 0],
      [2, 0, 0, 0, 0],
      [0, 0, 0, 0, 0],
    ],
  });
});

test("each class's figures equal scikit-learn's, for classes never given and never true too", () => {
  const scores = classScores(confusionMatrix(truth, predicted));
  const column = (name) => scores.map((score) => score[name] && Number(score[name].toFixed(4)));
  expect(column("precision")).toEqual([57.1429, 50, 66.6667, null, 0]);
  expect(column("recall")).toEqual([66.6667, 50, 66.6667, 0, null]);
  expect(column("f1")).toEqual([61.5385, 50, 66.6667, 0, 0]);
  expect(column("support")).toEqual([6, 4, 3, 2, 0]);
});

test("numbered classes are in the order of their numbers", () => {
  expect(confusionMatrix(["10", "2", "1"], ["10", "2", "1"]).labels).toEqual(["1", "2", "10"]);
});

test("lists of different lengths, or empty ones, are refused", () => {
  expect(() => accuracy(["a"], [])).toThrow("1 true labels and 0 predicted");
  expect(() => accuracy([], [])).toThrow("no labels");
});

test("folds hold as many of each class as scikit-learn's stratified folds", () => {
  const labels = [..."cabcabcacacacaccbcdddaccb"];
  const held = kFold(labels, { folds: 4 }).map((fold) =>
    fold.test
      .map((i) => labels[i])
      .sort()
      .join(""),
  );
  expect(held).toEqual(["aabcccd", "aabccc", "abcccd", "aabccd"]);
});

test("each track is tested once, never in its own training, and folds differ by at most one of any class", async () => {
  const anyLabels = fc.array(fc.nat(6), { minLength: 7, maxLength: 80 });
  await fc.assert(
    fc.property(anyLabels, fc.integer({ min: 2, max: 7 }), fc.nat(), (labels, folds, seed) => {
      const split = kFold(labels, { folds, seed });
      const sorted = (indices) => indices.toSorted((a, b) => a - b);
      expect(sorted(split.flatMap((fold) => fold.test))).toEqual([...labels.keys()]);
      for (const fold of split) expect(sorted([...fold.train, ...fold.test])).toEqual([...labels.keys()]);
      for (const label of [undefined, ...new Set(labels)]) {
        const sizes = split.map((fold) => fold.test.filter((i) => labels[i] === (label ?? labels[i])).length);
        expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      }
    }),
    { seed: 1 },
  );
});

test("the seed alone decides the folds", () => {
  expect(kFold(truth, { seed: 2 })).toEqual(kFold(truth, { seed: 2 }));
  expect(kFold(truth, { seed: 2 })).not.toEqual(kFold(truth, { seed: 3 }));
});

test("one fold, or more folds than tracks, is refused", () => {
  expect(() => kFold(truth, { folds: 1 })).toThrow("folds is 1");
  expect(() => kFold(truth, { folds: 16 })).toThrow("16 folds need at least 16 tracks, and there are only 15.");
});
