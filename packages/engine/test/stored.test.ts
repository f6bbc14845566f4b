// Each file in stored/ was written by a release, and is never written again.
import { readFileSync } from "node:fs";
import { loadClassifier } from "@trajnet/engine";
import { fromPoints } from "@trajnet/preprocess";
import { expect, test } from "vitest";
import { WAYS } from "../../preprocess/test/drawn-tracks.js";

test("a model of format version 1 gives the answers that it gave when it was stored", async () => {
  const classifier = await loadClassifier(readFileSync(new URL("stored/version-1.model", import.meta.url)));
  const answer = (label, confidence, novelty) => ({
    label,
    confidence: expect.closeTo(confidence, 2),
    novelty: expect.closeTo(novelty, 2),
  });
  expect(classifier.classifyAll([WAYS.east, WAYS.turn, WAYS.east.toReversed()].map((way) => fromPoints(way)))).toEqual([
    answer("east", 0.965, 0.125),
    answer("turn", 0.973, 2.82),
    answer("east", 0.893, 26.484),
  ]);
});
