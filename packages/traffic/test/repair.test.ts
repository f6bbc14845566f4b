import { expect, test } from "vitest";
import { repairTracks } from "../src/repair/repair-tracks.js";
import { drive, seenFrom, way } from "./junction.js";

const repair = async (rows, options?) => repairTracks(seenFrom("map", rows.flat()), options);
const summary = (tracks) => tracks.map(({ trackIds, reason }) => `${trackIds.join(" ")}: ${reason}`).sort();
const standing = (id, x, y, start, seconds, kind = "car") =>
  Array.from({ length: 10 * seconds }, (_, i) => ({ id, t: start + i / 10, x, y, kind }));

test("a vehicle that is lost in a turn comes back whole, and not as its neighbour", async () => {
  const tracks = await repair([
    drive("left", way(180, 270), { hidden: [[4.5, 6]] }),
    drive("ahead", way(180, 0, { lane: 1 }), { hidden: [[4.4, 6.1]] }),
  ]);
  expect(summary(tracks)).toEqual(["ahead ahead.1: null", "left left.1: null"]);
});

test("a vehicle that leaves is not joined to one that enters beside it", async () => {
  const first = drive("out", way(0, 180));
  const tracks = await repair([first, drive("in", way(180, 0), { start: first.at(-1).t + 0.5 })]);
  expect(summary(tracks)).toEqual(["in: null", "out: null"]);
});

test("nor is it in the distance, where both seem to crawl", async () => {
  const rows = Array.from({ length: 10 }, (_, i) => {
    const leaving = drive(`out${i}`, way(180, 0), { start: 30 * i });
    return [...leaving, ...drive(`in${i}`, way(0, 180), { start: leaving.at(-1).t + 0.2 * i })];
  });
  const tracks = await repairTracks(seenFrom("pole", rows.flat()));
  expect(tracks.map(({ trackIds }) => trackIds.length)).toEqual(Array(20).fill(1));
});

test("two ids that swap as their vehicles cross are put back", async () => {
  const [north, east] = [drive("a", way(180, 0)), drive("b", way(270, 90), { start: 0.3 })];
  const swap = (rows, id) => rows.map((row) => (row.t > 5.65 ? { ...row, id } : row));
  const tracks = await repair([swap(north, "b"), swap(east, "a")]);
  const travel = ({ xy }) => [xy.at(-2) - xy[0], xy.at(-1) - xy[1]].map((metres) => Math.round(metres / 100) + 0);
  expect(tracks.map((track) => [track.trackIds, travel(track)])).toEqual([
    [
      ["a", "b"],
      [0, 1],
    ],
    [
      ["b", "a"],
      [1, 0],
    ],
  ]);
});

test("an id that is used again for another vehicle gives two", async () => {
  const tracks = await repair([drive("7", way(180, 0)), drive("7", way(90, 270), { start: 13 })]);
  expect(tracks.map(({ id }) => id).sort()).toEqual(["7@0", "7@13"]);
});

test("flickers are not chained into a journey, and a car parked for an hour is listed once", async () => {
  const flickers = [0, 1, 2, 3].map((i) => standing(`f${i}`, 30 + 6 * i, 30, 2 * i, 0.1));
  const tracks = await repair([drive("car", way(180, 0)), standing("p", -20, 20, 0, 3600), ...flickers]);
  expect(summary(tracks)).toEqual(["car: null", ...[0, 1, 2, 3].map((i) => `f${i}: false-detection`), "p: parked"]);
});

test("a wait is collapsed, so it adds no points to the path", async () => {
  const [moving, waiting] = await repair([
    drive("a", way(180, 0)),
    drive("b", way(180, 0), { start: 20, wait: { at: 36, seconds: 60 } }),
  ]);
  expect(Math.abs(waiting.xy.length - moving.xy.length)).toBeLessThan(0.15 * moving.xy.length);
});

test("a rider counts once, as does a vehicle with two tracks, and a walker is set apart", async () => {
  const tracks = await repair([
    drive("person", way(180, 0), { kind: "person", speed: 5 }),
    drive("bike", way(180, 0), { kind: "Bicycle", speed: 5 }),
    drive("van", way(90, 270), { kind: "car", start: 30 }),
    drive("van again", way(90, 270), { kind: "truck", start: 30 }).slice(10),
    drive(
      "walker",
      [
        [-8, 14],
        [8, 14],
      ],
      { kind: "person", speed: 1.4 },
    ),
  ]);
  expect(summary(tracks)).toEqual([
    "bike: null",
    "person: rider",
    "van again: duplicate",
    "van: null",
    "walker: pedestrian",
  ]);
});

test("the class is settled by vote across spellings, and a number is never guessed", async () => {
  const spelt = drive("a", way(180, 0)).map((row, i) => ({
    ...row,
    kind: ["car", "car", "Lorry", "truck", "HGV"][i % 5],
  }));
  const rows = [spelt, drive("b", way(0, 180), { kind: "0" }), drive("c", way(90, 270), { kind: "", start: 20 })];
  const classes = async (options?) => (await repair(rows, options)).map((track) => track.class);
  expect(await classes()).toEqual(["truck", "0", "unknown"]);
  expect(await classes({ classes: { 0: "Coach" } })).toEqual(["truck", "bus", "unknown"]);
});

test("frames with no frame rate, and rows with no time at all, are refused", async () => {
  const { t, ...untimed } = seenFrom("map", drive("a", way(180, 0)));
  await expect(repairTracks({ ...untimed, frame: t })).rejects.toThrow(/--fps/);
  await expect(repairTracks(untimed)).rejects.toThrow(/no frame or time column/);
});
