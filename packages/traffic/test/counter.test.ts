import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createCounter } from "../src/count/counter.js";
import { discoverSite } from "../src/learn-site.js";
import { LONGEST_WAIT_SECONDS } from "../src/repair/repairer.js";
import { count, drive, seenFrom, slice, traffic, way } from "./junction.js";

const CROSS = [0, 90, 180, 270];
const parked = Array.from({ length: 2000 }, (_, i) => ({ id: "parked", t: i / 5, x: 20, y: 20, kind: "car" }));
const day = seenFrom("pole", [...traffic(CROSS, { vehicles: 40, seed: 5, start: 220 }).rows, ...parked]);
const site = await discoverSite([seenFrom("pole", traffic(CROSS).rows)], { north: 0 });
const row = fc.integer({ min: 0, max: day.id.length });

test("the events are the same however the rows are batched", async () => {
  const { events } = await count(site, day);
  const same = fc.property(fc.array(row, { maxLength: 300, size: "max" }), async (cuts) => {
    const edges = [0, ...cuts.sort((a, b) => a - b), day.id.length];
    const batches = edges.slice(1).map((to, i) => slice(day, edges[i], to));
    expect((await count(site, ...batches)).events).toEqual(events);
  });
  await fc.assert(same, { seed: 1, numRuns: 5 });
  expect(events.filter(({ vehicle }) => vehicle?.movement).length).toBe(40);
});

test("a counter that takes over from a checkpoint loses no vehicle and repeats none", async () => {
  const { events } = await count(site, day);
  const takesOver = fc.property(row, async (stop) => {
    const first = await createCounter(site);
    const before = first.push(slice(day, 0, Math.max(1, stop)));
    const resume = JSON.parse(JSON.stringify(first.checkpoint()));
    const second = await createCounter(site, { resume });
    const after = second.push(
      slice(
        day,
        day.t.findIndex((t) => t >= resume.openSince),
      ),
    );
    expect([...before, ...after, ...second.finish()]).toEqual(events);
  });
  await fc.assert(takesOver, { seed: 1, numRuns: 15 });
});

test("no vehicle comes with a time before an earlier openSince, which a parked car doesn't hold back", async () => {
  const counter = await createCounter(site);
  let final = -Infinity;
  for (let from = 0; from < day.id.length; from += 50) {
    for (const { vehicle } of counter.push(slice(day, from, from + 50)))
      expect(vehicle.time).toBeGreaterThanOrEqual(final);
    final = counter.openSince;
  }
  expect(counter.time).toBeCloseTo(399.8);
  expect(final).toBe(counter.time);
});

test("a vehicle that never leaves is emitted within the longest wait", async () => {
  const circling = Array.from({ length: 3500 }, (_, i) => ({
    id: "a",
    t: i / 5,
    x: 9 * Math.cos(i / 9),
    y: 9 * Math.sin(i / 9),
    kind: "car",
  }));
  const [{ vehicle }] = (await createCounter(site))
    .push(seenFrom("pole", circling))
    .filter(({ type }) => type === "vehicle");
  expect(vehicle.lastTime - vehicle.firstTime).toBeLessThanOrEqual(LONGEST_WAIT_SECONDS);
});

test("a vehicle hidden in a queue for a minute counts once, when it passes the middle", async () => {
  const rows = drive("a", way(180, 90), { wait: { at: 30, seconds: 60 }, hidden: [[3.5, 67]] });
  const nearest = rows.reduce((best, row) => (Math.hypot(row.x, row.y) < Math.hypot(best.x, best.y) ? row : best));
  const { vehicles } = await count(site, seenFrom("pole", rows));
  expect(vehicles).toMatchObject([{ id: "a@0", trackIds: ["a", "a.1"], movement: "NBR", class: "car" }]);
  expect(Math.abs(vehicles[0].time - nearest.t)).toBeLessThan(1);
});

test("vehicles rejoin across files, where equal ids are other objects", async () => {
  const [north, east] = [drive("1", way(180, 0)), drive("2", way(270, 90), { start: 2 })];
  const file = (source, rows) => ({ ...seenFrom("pole", rows), source });
  const later = (rows, id) => rows.filter(({ t }) => t >= 5.3).map((row) => ({ ...row, id }));
  const first = file(
    "a.csv",
    [...north, ...east].filter(({ t }) => t < 5),
  );
  const { vehicles } = await count(site, first, file("b.csv", [...later(north, "2"), ...later(east, "1")]));
  expect(vehicles.map(({ movement, trackIds }) => `${movement} ${trackIds}`)).toEqual(["NBT 1,2", "EBT 2,1"]);
});

test("a silent feed closes its vehicles, late rows are dropped, and a restart may begin again at zero", async () => {
  const counter = await createCounter(site);
  const rows = seenFrom("pole", drive("a", way(180, 0)));
  expect(counter.push(rows)).toEqual([]);
  expect(counter.advance(60)).toMatchObject([{ vehicle: { movement: "NBT" } }]);
  expect([...counter.push(rows), ...counter.finish()]).toEqual([]);
  expect(counter.lateRows).toBe(rows.id.length);
  expect([...counter.push(rows), ...counter.finish()]).toMatchObject([{ vehicle: { movement: "NBT" } }]);
});

test("a row with a wild place or time harms no other", async () => {
  const wild = {
    id: ["x", "y", "x"],
    t: Float64Array.of(0, 1e18, 0.1),
    x: Float64Array.of(1e300, 0, 0),
    y: Float64Array.of(-1e9, 0, 1e200),
  };
  const { vehicles } = await count(site, wild, seenFrom("pole", drive("a", way(180, 0))));
  expect(vehicles.flatMap(({ movement }) => movement ?? [])).toEqual(["NBT"]);
});

test("a camera that has moved no longer fits, and another day from the same one does", async () => {
  expect((await count(site, day)).misfit).toBeNull();
  expect((await count(site, { ...day, x: day.x.map((x) => x + 80) })).misfit).toMatch(/no longer fit this site/);
});
