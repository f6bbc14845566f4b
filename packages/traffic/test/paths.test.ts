import { normalizedMutualInformation } from "@trajnet/eval";
import { fromLongitudeLatitude, fromPoints, seededRandom } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drawTracks, WAYS } from "../../preprocess/test/drawn-tracks.js";
import { clusterTracks } from "../src/discover/paths.js";

const scene = (counts, options = {}, random = seededRandom(1)) =>
  Object.entries(counts).flatMap(([label, count]) => drawTracks(random, count, WAYS[label], { label, ...options }));
const agreement = (tracks) =>
  normalizedMutualInformation(
    tracks.map(({ label }) => label),
    clusterTracks(tracks).cluster,
  );
const sizes = (tracks) => clusterTracks(tracks).paths.map((path) => path.tracks);

test("directions, turns and lanes are told apart, and numbered from the busiest", () => {
  const tracks = scene({ turn: 10, east: 80, nextLane: 60, west: 40 });
  expect(agreement(tracks)).toBeCloseTo(1, 9);
  expect(sizes(tracks)).toEqual([80, 60, 40, 10]);
  expect([...clusterTracks(tracks).paths[2].xy.subarray(0, 2)].map(Math.round)).toEqual([100, 50]);
});

test("a handful of tracks is a path, even beside thousands", () => {
  expect(sizes(scene({ east: 5000, turn: 3, swerve: 4, nextLane: 5 }, { scatter: 0.3 }))).toEqual([5000, 5, 4, 3]);
});

test("a few tracks beside a broad road are a path, and the road stays whole", () => {
  const random = seededRandom(1);
  const along = (y) =>
    drawTracks(random, 1, [
      [0, y],
      [100, y],
    ])[0];
  const road = Array.from({ length: 3000 }, () => along(12 * random.uniform()));
  expect(sizes([...road, along(30), along(30), along(31)])).toEqual([3000, 3]);
});

test("where tracks are picked up does not divide a lane", () => {
  const late = drawTracks(seededRandom(2), 100, [
    [20, 50],
    [100, 50],
  ]);
  expect(sizes([...scene({ east: 100 }), ...late])).toEqual([200]);
});

test("a wait does not change a track's path", () => {
  const [{ xy }, ...others] = scene({ east: 30, turn: 30 });
  const random = seededRandom(2);
  const wait = Array.from({ length: 600 }, (_, i) => xy[6 + (i % 2)] + 0.3 * random.normal());
  const waiting = { id: "waits", xy: Float64Array.from([...xy.subarray(0, 8), ...wait, ...xy.subarray(8)]) };
  const { cluster } = clusterTracks([waiting, ...others]);
  expect(cluster[0]).toBe(cluster[1]);
});

test("a wrong-way track and a swerve are novel, as about 1 normal track in 200 is", () => {
  const { novelty, cluster, paths } = clusterTracks(scene({ west: 1, swerve: 1, east: 1200, turn: 800 }));
  expect(Math.min(novelty[0], novelty[1])).toBeGreaterThan(Math.max(1, ...novelty.subarray(2)));
  expect(paths[cluster[0]].tracks).toBe(1);
  const alarms = novelty.subarray(2).filter((score) => score > 1).length;
  expect(alarms).toBeGreaterThanOrEqual(5);
  expect(alarms).toBeLessThanOrEqual(15);
});

test("five tracks are enough", () => {
  expect([...clusterTracks(scene({ east: 3, turn: 2 })).cluster]).toEqual([0, 0, 0, 1, 1]);
  const { novelty } = clusterTracks(scene({ east: 4, west: 1 }));
  expect([...novelty].map((score) => score > 1)).toEqual([false, false, false, false, true]);
});

test("no tracks, one track and copies of one track have nothing novel", () => {
  expect(clusterTracks([]).paths).toEqual([]);
  for (const count of [1, 50]) {
    const { cluster, novelty } = clusterTracks(new Array(count).fill(scene({ east: 1 })[0]));
    expect([...cluster, ...novelty]).toEqual(new Array(2 * count).fill(0));
  }
});

test("copies of tracks change nothing", () => {
  const tracks = scene({ east: 30, turn: 20, west: 1 });
  const once = clusterTracks(tracks);
  const often = clusterTracks(new Array(20).fill(tracks).flat());
  expect(often.cluster.slice(-tracks.length)).toEqual(once.cluster);
  expect(often.novelty.slice(-tracks.length)).toEqual(once.novelty);
});

test.each([
  ["tiny units", (x, y) => [x * 1e-6, y * 1e-6]],
  ["map coordinates", (x, y) => [x + 5e5, y + 5e6]],
  ["a turned and mirrored view", (x, y) => [0.6 * x + 0.8 * y, 0.8 * x - 0.6 * y]],
])("%s give the same paths", (_, move) => {
  const tracks = scene({ east: 50, nextLane: 40, turn: 20, west: 1 });
  const moved = tracks.map(({ id, xy }) => ({ id, xy: xy.map((_, i) => move(xy[i & ~1], xy[i | 1])[i % 2]) }));
  expect(clusterTracks(moved).cluster).toEqual(clusterTracks(tracks).cluster);
});

test("GPS tracks with different projections are compared on one map", () => {
  const northward = (longitude) =>
    fromLongitudeLatitude([
      [longitude, 48],
      [longitude, 48.01],
    ]);
  expect([...clusterTracks([16, 16.0001, 17].map(northward)).cluster]).toEqual([0, 0, 1]);
});

test("any tracks get a path and a finite novelty, whatever their order", async () => {
  const coordinate = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: -1e7, max: 1e7, noNaN: true }));
  const anyTrack = fc
    .array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 6 })
    .map((points) => fromPoints(points));
  await fc.assert(
    fc.property(fc.array(anyTrack, { maxLength: 40, size: "max" }), (tracks) => {
      const { cluster, novelty, paths } = clusterTracks(tracks);
      expect(paths.map((path) => path.tracks)).toEqual(
        paths.map((_, path) => cluster.filter((own) => own === path).length),
      );
      expect(novelty.every((score) => Number.isFinite(score) && score >= 0)).toBe(true);
      const backwards = clusterTracks(tracks.toReversed());
      expect(backwards.cluster.reverse()).toEqual(cluster);
      expect(backwards.novelty.reverse()).toEqual(novelty);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a broken track, too many tracks and an aborted job are refused", () => {
  expect(() => clusterTracks([{ id: "7", xy: Float64Array.of(0, Number.NaN) }])).toThrow('Track "7", point 1');
  expect(() => clusterTracks(new Array(1_000_001))).toThrow("takes up to 1000000");
  expect(() => clusterTracks(scene({ east: 3 }), { signal: AbortSignal.abort(new Error("enough")) })).toThrow("enough");
});
