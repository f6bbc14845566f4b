import { readFileSync } from "node:fs";
import { boundsOf, collapseStops, fromPoints, resample, seededRandom } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { reversed } from "./drawn-tracks.js";
import { dataPath, dataTest } from "./shared-data.js";

const anyPoints = fc.array(fc.tuple(fc.integer({ min: -500, max: 500 }), fc.integer({ min: -500, max: 500 })), {
  minLength: 1,
  maxLength: 40,
});
const largestGap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const xyOf = (points, count) => [...resample(fromPoints(points), { points: count }).xy];

dataTest("resampling matches SciPy within 1e-9 of each track's size", () => {
  const { cases } = JSON.parse(readFileSync(dataPath("reference/spline.json"), "utf8"));
  expect(cases.length).toBeGreaterThan(5);
  for (const { points, resampled } of cases) {
    const [minX, minY, maxX, maxY] = boundsOf([fromPoints(points)]);
    for (const [count, expected] of Object.entries(resampled)) {
      expect(largestGap(xyOf(points, Number(count)), expected.flat())).toBeLessThanOrEqual(
        1e-9 * Math.hypot(maxX - minX, maxY - minY),
      );
    }
  }
});

test("one point stays, two give a line and three a parabola", () => {
  expect(xyOf([[3, 4]], 2)).toEqual([3, 4, 3, 4]);
  expect(
    xyOf(
      [
        [0, 0],
        [3, 6],
      ],
      4,
    ).map((value) => Number(value.toFixed(9))),
  ).toEqual([0, 0, 1, 2, 2, 4, 3, 6]);
  // Equal chords make the parameter proportional to x, so the curve is y = x².
  expect(
    largestGap(
      xyOf(
        [
          [-1, 1],
          [0, 0],
          [1, 1],
        ],
        5,
      ),
      [-1, 1, -0.5, 0.25, 0, 0, 0.5, 0.25, 1, 1],
    ),
  ).toBeLessThan(1e-12);
});

test("a reversed track is resampled to the same points in reverse", async () => {
  await fc.assert(
    fc.property(anyPoints, (points) => {
      const track = fromPoints(points);
      const [there, back] = [reversed(resample(track, { points: 16 })), resample(reversed(track), { points: 16 })];
      expect(largestGap(there.xy, back.xy)).toBeLessThan(1e-5);
    }),
    { seed: 1 },
  );
});

test("repeating points changes nothing", async () => {
  await fc.assert(
    fc.property(anyPoints, (points) => {
      expect(
        xyOf(
          points.flatMap((point, i) => Array(1 + (i % 3)).fill(point)),
          16,
        ),
      ).toEqual(xyOf(points, 16));
    }),
    { seed: 1 },
  );
});

test("a point that is not a pair of finite numbers is named", () => {
  expect(() =>
    fromPoints(
      [
        [0, 0],
        [1, Number.NaN],
      ],
      { id: "7" },
    ),
  ).toThrow('Track "7", point 2: y is NaN, where a finite number was expected.');
  expect(() => fromPoints([{ x: null, y: 1 }])).toThrow("is not a pair of numbers");
  expect(() => fromPoints([])).toThrow("has no points");
  expect(() => resample(fromPoints([[0, 0]]), { points: 2.5 })).toThrow("points is 2.5");
});

test.each([0.2, 2, 8])("a long wait with a jitter of %s pixels does not use up the resampled points", (jitter) => {
  const random = seededRandom(1);
  const drive = (from) => Array.from({ length: 40 }, (_, i) => [from + 10 * i, 0]);
  const wait = Array.from({ length: 3000 }, () => [400 + jitter * random.normal(), jitter * random.normal()]);
  const track = fromPoints([...drive(0), ...wait, ...drive(410)]);
  const atTheStop = (sampled) =>
    resample(sampled, { points: 16 }).xy.filter((x, i) => i % 2 === 0 && Math.abs(x - 400) < 40).length;
  expect(atTheStop(track)).toBeGreaterThan(8);
  expect(atTheStop(collapseStops(track))).toBeLessThanOrEqual(3);
});

test("collapsing stops keeps a track's ends", async () => {
  await fc.assert(
    fc.property(anyPoints, (points) => {
      const { xy } = collapseStops(fromPoints(points));
      expect([...xy.subarray(0, 2), ...xy.subarray(-2)]).toEqual([...points[0], ...points.at(-1)]);
    }),
    { seed: 1 },
  );
});
