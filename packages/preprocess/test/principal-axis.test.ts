import { meanOf, principalScores } from "@trajnet/preprocess";
import { expect, test } from "vitest";

test("vectors are scored along the direction in which they vary most", () => {
  // -10, -5, 5 and 10 along (0.6, 0.8), and 1, -1, -1 and 1 across it, from (100, 200).
  const vectors = [
    [94.8, 191.4],
    [96.2, 196.6],
    [102.2, 204.6],
    [106.8, 207.4],
  ];
  const scores = principalScores(vectors);
  expect([...meanOf(vectors)]).toEqual([expect.closeTo(100), expect.closeTo(200)]);
  expect([...scores].map((score) => score * Math.sign(scores[3]))).toEqual(
    [-10, -5, 5, 10].map((x) => expect.closeTo(x)),
  );
});

test("equal vectors all score 0", () => {
  expect([
    ...principalScores([
      [1, 2],
      [1, 2],
    ]),
  ]).toEqual([0, 0]);
});
