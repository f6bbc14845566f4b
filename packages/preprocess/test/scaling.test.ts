import { applyScaling, fitScaling, seededRandom } from "@trajnet/preprocess";
import { expect, test } from "vitest";

function scaled(xy) {
  const out = new Float32Array(xy.length);
  applyScaling(xy, fitScaling(xy), out);
  return [...out];
}

test("centimetres survive in map coordinates", () => {
  expect(scaled(Float64Array.of(0, 0, 0.04, 0.04).map((value) => value + 5e6))).toEqual([-1, -1, 1, 1]);
});

test("a single place scales to the origin", () => {
  expect(scaled(Float64Array.of(7, 9, 7, 9))).toEqual([0, 0, 0, 0]);
});

test("random numbers follow their seed, and have the stated mean and spread", () => {
  const draw = (seed) => Array.from({ length: 20_000 }, seededRandom(seed).normal);
  expect(draw(1)).toEqual(draw(1));
  const [first, second] = [draw(1), draw(2)];
  const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(meanOf(first)).toBeCloseTo(0, 1);
  expect(meanOf(first.map((value) => value ** 2))).toBeCloseTo(1, 1);
  expect(meanOf(first.map((value, i) => value * second[i]))).toBeCloseTo(0, 1);
});
