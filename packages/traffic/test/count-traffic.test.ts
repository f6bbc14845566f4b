import { describe, expect, test } from "vitest";
import { assumptionsOf, countRows, countTraffic, layoutOf, utdfRows, vehicleRows } from "../src/index.js";
import { batches, retimed, site, study } from "./short-study.js";

const seconds = (iso) => Date.parse(iso) / 1000;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const rowsFrom = (count, start) => countRows(count).filter((row) => row[0] === start);
const timeZone = "America/Toronto";

/** The total of each table, which must agree. */
const totalsOf = (count) => [
  vehicleRows(count).filter((row, i) => i > 0 && row[2] !== null).length,
  sum(countRows(count).map((row, i) => (i > 0 ? row[4] : 0))),
  sum(utdfRows(count).flatMap((row, i) => (i > 2 ? row.slice(3) : []))),
];

const plain = await countTraffic(batches, { site });
const [counted] = totalsOf(plain);

test("the tables agree with each other, and nearly with the truth", () => {
  expect(totalsOf(plain)).toEqual([counted, counted, counted]);
  expect(Math.abs(counted / study.truth.length - 1)).toBeLessThan(0.05);
  expect(vehicleRows(plain)[0].join()).toBe("vehicle,track_ids,movement,class,time,confidence,reason,anomaly");
  expect(plain.vehicles.every(({ movement, reason }) => (movement === null) !== (reason === null))).toBe(true);
});

test("with no clock, bins run from second 0 and the assumed end is told", () => {
  expect(plain.bins.map(({ start, coverage }) => [start, Math.round(10 * coverage)])).toEqual([
    [0, 10],
    [900, 3],
  ]);
  expect(assumptionsOf(plain).join()).toMatch(/--start.*taken to end at 0:(19|20).*--end/);
});

test("bins follow the wall clock, not the start", async () => {
  const count = await countTraffic(batches, { site, start: "2025-06-03T07:10", end: "07:30" });
  const early = plain.vehicles.filter(({ movement, time }) => movement && time < 300).length;
  expect(count.bins.map(({ coverage }) => coverage)).toEqual([0.333, 1]);
  expect(sum(rowsFrom(count, "2025-06-03T07:00:00").map((row) => row[4]))).toBe(early);
  expect(utdfRows(count, { intersectionId: 12 }).map((row) => row.slice(0, 4).join())).toEqual([
    "Turning Movement Count",
    "15 Minute Counts",
    "DATE,TIME,INTID,NBL",
    expect.stringMatching(/^06\/03\/2025,0700,12,\d+$/),
    expect.stringMatching(/^06\/03\/2025,0715,12,\d+$/),
  ]);
});

describe("two hours with no rows", () => {
  const rows = [...retimed((t) => t), ...retimed((t) => t + 8400)];
  const options = { site, start: "2025-06-03T01:00" };

  test("are a quiet night of zeros, and the count says that it assumed so", async () => {
    const count = await countTraffic(rows, options);
    expect(new Set(rowsFrom(count, "2025-06-03T02:00:00").map((row) => row.slice(4).join()))).toEqual(new Set(["0,1"]));
    expect(assumptionsOf(count).join()).toMatch(/no rows for .*03:2.*counted as no traffic/);
  });

  test("are no data once stated as an outage, and what passed in it is listed apart", async () => {
    const count = await countTraffic(rows, { ...options, outages: ["01:15/03:20"] });
    const lost = plain.vehicles.filter(({ movement, time }) => movement && time >= 900).length;
    expect(new Set(rowsFrom(count, "2025-06-03T02:00:00").map((row) => row.slice(4).join()))).toEqual(new Set([",0"]));
    expect(
      utdfRows(count)
        .map((row) => row[1])
        .slice(3),
    ).toEqual(["0100", "0315", "0330"]);
    expect(count.vehicles.filter(({ reason }) => reason === "not-recorded")).toHaveLength(lost);
    expect(new Set(totalsOf(count)).size).toBe(1);
    expect(count.peakHours).toEqual([]);
  });
});

describe.each([
  { day: "2025-03-09", next: "2025-03-10", bins: 92, change: "2025-03-09T07:00Z", after: "2025-03-09T03:00:00-04:00" },
  { day: "2025-11-02", next: "2025-11-03", bins: 100, change: "2025-11-02T06:00Z", after: "2025-11-02T01:00:00-05:00" },
])("the day $day, when the clocks change,", ({ day, next, bins, change, after }) => {
  const moment = (t) => seconds(change) - 900 + t;
  const wall = (t) => moment(t) - 3600 * (t < 900 === (bins === 92) ? 5 : 4);

  test.each([
    ["true times", retimed(moment, "utc")],
    ["wall-clock times", retimed(wall, "local")],
  ])(`has ${bins} bins, with each vehicle in the right one, from %s`, async (_, rows) => {
    const count = await countTraffic(rows, { site, timeZone, start: day, end: next });
    const late = count.vehicles.filter(({ movement, time }) => movement && time >= seconds(change)).length;
    expect(count.bins).toHaveLength(bins);
    expect(utdfRows(count)).toHaveLength(bins + 3);
    expect(sum(rowsFrom(count, after).map((row) => row[4]))).toBe(late);
    expect(Math.abs(late - plain.vehicles.filter(({ movement, time }) => movement && time >= 900).length)).toBeLessThan(
      2,
    );
  });
});

test("bicycles are in the counts, and not in UTDF or the peak hour", async () => {
  const count = await countTraffic(batches, { site, classes: { truck: "bicycle" }, end: "3600" });
  const bicycles = sum(countRows(count).map((row) => (row[3] === "bicycle" ? row[4] : 0)));
  const [all, , motor] = totalsOf(count);
  expect(bicycles).toBeGreaterThan(0);
  expect([motor, count.peakHours[0].volume]).toEqual([all - bicycles, all - bicycles]);
});

test("UTDF keeps its total and its compass names through a rename and a merge, and with no north", async () => {
  const keyOf = (name) => layoutOf(site).movements.find((movement) => movement.name === name).key;
  const edits = [
    ...site.edits,
    { kind: "rename", movement: keyOf("NBT"), name: "To town" },
    { kind: "merge", movement: keyOf("NBR"), into: keyOf("NBT") },
  ];
  const edited = await countTraffic(batches, { site: { ...site, edits } });
  const [before, after] = [plain, edited].map((count) => utdfRows(count)[3].slice(4, 6));
  expect(after).toEqual([sum(before), 0]);
  expect(edited.movements.map(({ name }) => name)).toContain("To town");

  const neutral = await countTraffic(batches, { site: { ...site, edits: [] } });
  expect(utdfRows(neutral)[2].join()).not.toMatch(/NBL/);
  expect(totalsOf(neutral)).toEqual([counted, counted, counted]);
});

test("a generator's rows serve for learning and for counting", async () => {
  const count = await countTraffic(batches.values(), { fps: site.fps, north: study.north });
  expect(vehicleRows(count)).toEqual(vehicleRows(plain));
});

test("rows out of order, no rows, a moved camera and an aborted job are refused", async () => {
  const moved = batches.map((batch) => ({ ...batch, x: batch.x.map((x) => x + 300) }));
  await expect(countTraffic(batches.toReversed(), { site })).rejects.toThrow(/time order/);
  await expect(countTraffic([], { site })).rejects.toThrow(/no rows/);
  await expect(countTraffic(moved, { site })).rejects.toThrow(/no longer fit/);
  await expect(countTraffic(batches, { site, signal: AbortSignal.abort(new Error("enough")) })).rejects.toThrow(
    "enough",
  );
});
