import { normalizedMutualInformation, rocAuc } from "@trajnet/eval";
import { expect, test } from "vitest";

// The expected values are scikit-learn 1.9's normalized_mutual_info_score and roc_auc_score.
const thousand = (itemAt) => Array.from({ length: 1000 }, (_, i) => itemAt(i));

test.each([
  ["partial agreement", [..."aaabbbcccc"], [0, 0, 1, 1, 1, 2, 2, 2, 2, 0], 0.44270128334605],
  ["unrelated groupings", [..."aabb"], [0, 1, 0, 1], 0],
  ["a cluster for each item", [..."aabb"], [0, 1, 2, 3], 0.6666666666666666],
  ["one label, split", [..."aaaa"], [0, 0, 1, 1], 0],
  ["one group on both sides", [..."aaa"], Int32Array.of(5, 5, 5), 1],
  ["no items", [], [], 1],
  [
    "many items",
    thousand((i) => i % 7),
    thousand((i) => ((i * i) % 11) + Math.floor((i % 7) / 3)),
    0.23103870437393922,
  ],
])("the NMI of %s is scikit-learn's", (_, labels, clusters, expected) => {
  expect(normalizedMutualInformation(labels, clusters)).toBeCloseTo(expected, 12);
});

test.each([
  ["tied scores", [0, 1, 1, 0, 1, 0], [1, 1, 2, 2, 10, -3], 0.7777777777777778],
  [
    "many items",
    thousand((i) => i % 3 === 0),
    thousand((i) => ((i * i) % 17) + (i % 3 === 0 ? 2 : 0)),
    0.6245796694898491,
  ],
])("the AUC of %s is scikit-learn's", (_, isPositive, scores, expected) => {
  expect(rocAuc(isPositive, scores)).toBeCloseTo(expected, 12);
});

test("what has no score is refused with its cause", () => {
  expect(() => normalizedMutualInformation(["a"], [1, 2])).toThrow("1 labels and 2 clusters");
  expect(() => rocAuc([true], [1, 2])).toThrow("1 answers and 2 scores");
  expect(() => rocAuc([true, true], [1, 2])).toThrow("2 of the 2 items are positive");
  expect(() => rocAuc([true, false], [1, Number.NaN])).toThrow("Score 2 is NaN");
});
