import { expect, test } from "vitest";
import { assignTracks } from "../src/count/assign-tracks.js";
import { COMPASS, compassPoints } from "../src/discover/movement-names.js";
import { discoverSite, learnSite } from "../src/learn-site.js";
import { layoutOf } from "../src/site/layout.js";
import { count, drive, seenFrom, traffic, way } from "./junction.js";

const entry = (bearing) => ({ bearing, only: "in" });
const exit = (bearing) => ({ bearing, only: "out" });
const CROSS = [0, 90, 180, 270];

/** The names that each pair of bearings was counted under, and how many were counted. */
async function countByPair(site, detections, truth) {
  const names = {};
  const counted = (await count(site, detections)).vehicles.filter(({ movement }) => movement);
  for (const { trackIds, movement } of counted) {
    const { from, to } = truth.get(trackIds[0].split(".")[0]);
    names[`${from}>${to}`] = [...new Set([...(names[`${from}>${to}`] ?? []), movement])];
  }
  return { names, counted: counted.length };
}

test.each([
  ["a plain road", [10, 190], "plain", 1, { "190>10": "NBT", "10>190": "SBT" }],
  ["a road that bends", [0, 120], "pole", -1, { "0>120": "SBT" }],
  ["a one-way street", [entry(80), exit(260)], "drone", 1, { "80>260": "WBT" }],
  ["a tee, keeping left", [0, 90, 180], "pole", -1, { "0>90": "SBL", "90>0": "WBR", "180>0": "NBT", "180>90": "NBR" }],
  ["a crossroads on a map", [20, 110, 200, 290], "map", 1, { "200>290": "NBL", "290>200": "EBR", "110>290": "WBT" }],
  ["a skewed crossroads", [0, 55, 180, 235], "pole", 1, { "180>55": "NBR", "235>55": "EBT", "0>55": "SBL" }],
  ["two one-way streets", [entry(0), exit(180), entry(90), exit(270)], "pole", 1, { "0>270": "SBR", "90>180": "WBL" }],
  ["five legs", [0, exit(45), 90, 180, 270], "drone", -1, { "180>270": "NBL", "180>0": "NBT", "270>180": "EBR" }],
  ["six legs", [0, 60, 120, 180, 240, 300], "map", 1, { "180>0": "NBT", "240>60": "NET", "120>300": "NWT" }],
])("%s is found from 50 vehicles, and each is counted under its name", async (_, legs, view, side, expected) => {
  const { rows, truth } = traffic(legs, { vehicles: 50, side });
  const detections = seenFrom(view, rows);
  const site = await discoverSite([detections], { north: 0, yAxis: view === "plain" ? "up" : undefined });
  const { names, counted } = await countByPair(site, detections, truth);
  expect(site.legs.length).toBe(legs.length);
  expect(site.legs.filter((leg) => leg.entry !== leg.exit).length).toBe(legs.filter((leg) => leg.only).length);
  expect(counted).toBe(50);
  expect(new Set(Object.values(names).flat()).size).toBe(Object.keys(names).length);
  for (const [pair, name] of Object.entries(expected)) expect(names[pair]).toEqual([name]);
});

test("two turns that would share a name both get neutral ones", async () => {
  const { rows, truth } = traffic([0, 45, 90, 180, 270], { vehicles: 60 });
  const detections = seenFrom("map", rows);
  const { names } = await countByPair(await discoverSite([detections], { north: 0 }), detections, truth);
  expect([names["180>45"], names["180>90"]].flat()).toEqual([
    expect.stringMatching(/^[A-E]-[A-E]$/),
    expect.stringMatching(/^[A-E]-[A-E]$/),
  ]);
});

test("plain columns get no left or right until it is known which way y points", async () => {
  const { rows, truth } = traffic(CROSS, { vehicles: 40 });
  const detections = seenFrom("plain", rows);
  const nameOf = async (options) =>
    (await countByPair(await discoverSite([detections], options), detections, truth)).names["270>0"][0];
  expect(await nameOf({ north: 0 })).toMatch(/^[A-D]-[A-D]$/);
  expect(await nameOf({ yAxis: "up" })).toMatch(/^[A-D]-[A-D]$/);
  expect(await nameOf({ north: 0, yAxis: "up" })).toBe("EBL");
  expect(await nameOf({ north: 0, yAxis: "down" })).toBe("EBR");
});

test("a pair of known legs counts though it was not seen while learning", async () => {
  const { rows } = traffic(CROSS, { vehicles: 50, except: (from, to) => from === 180 && to === 270 });
  const site = await discoverSite([seenFrom("pole", rows)], { north: 0 });
  expect(layoutOf(site).movements.find(({ name }) => name === "NBL").vehicles).toBe(0);
  const { vehicles } = await count(site, seenFrom("pole", drive("new", way(180, 270))));
  expect(vehicles.map(({ movement }) => movement)).toEqual(["NBL"]);
});

test("fragments that recur form a movement where no track is complete", async () => {
  const others = traffic(CROSS, { vehicles: 50, except: (from, to) => from === 180 && to === 90 }).rows;
  const cut = [0, 1, 2, 3, 4].flatMap((i) => drive(`cut${i}`, way(180, 90), { start: 200 + 20 * i }).slice(35, 62));
  const detections = seenFrom("drone", [...others, ...cut]);
  const { vehicles } = await count(await discoverSite([detections], { north: 0 }), detections);
  expect(vehicles.filter(({ id }) => id.startsWith("cut")).map(({ movement }) => movement)).toEqual(
    Array(5).fill("NBR"),
  );
});

test("a crowd on a footpath makes no leg", async () => {
  const walkers = Array.from({ length: 40 }, (_, i) =>
    drive(`w${i}`, way(45, 225, { reach: 25 }), { start: 4 * i, speed: 1.4, kind: "person" }),
  );
  const site = await discoverSite([
    seenFrom("drone", [...traffic([90, 270], { vehicles: 30 }).rows, ...walkers.flat()]),
  ]);
  expect(site.legs.length).toBe(2);
});

test("too few vehicles get a message that says how many are needed", async () => {
  const few = seenFrom("map", traffic(CROSS, { vehicles: 7 }).rows);
  await expect(learnSite([few])).rejects.toThrow(
    "The tracks hold 7 moving vehicles, and learning a site needs at least 20.",
  );
  await expect(learnSite([])).rejects.toThrow("0 moving vehicles");
  await expect(learnSite([{ ...few, id: few.id.map((_, row) => `${row}`) }])).rejects.toThrow("0 moving vehicles");
});

test("the network places a piece that shows its turn, and is unsure of one that doesn't", async () => {
  const site = await learnSite([seenFrom("map", traffic(CROSS, { vehicles: 100 }).rows)], { north: 0 });
  const piece = (from, to) => {
    const { x, y } = seenFrom("map", drive("a", way(180, 270)).slice(from, to));
    return { id: "piece", xy: Float64Array.from([...x].flatMap((east, i) => [east, y[i]])) };
  };
  const [turning, approaching] = await assignTracks(site, [piece(20, 58), piece(0, 30)]);
  const { key } = layoutOf(site).movements.find(({ name }) => name === "NBL");
  expect(turning).toMatchObject({ route: key, reason: null });
  expect(turning.confidence).toBeGreaterThan(0.9);
  expect(approaching.reason).toBe("fragment");
  expect(approaching.confidence).toBeLessThan(0.7);
});

test("four legs are north, east, south and west, however a camera skews them", () => {
  const legs = [310, 80, 130, 265].map((degrees) => [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180)));
  expect(compassPoints(legs, 0, true).map((point) => COMPASS[point])).toEqual(["N", "E", "S", "W"]);
});
