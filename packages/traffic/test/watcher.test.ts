import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countRows, countTraffic, vehicleRows, watchTraffic } from "../src/index.js";
import { batches, FPS, framesOf, site } from "./short-study.js";

const frames = framesOf(batches);
const start = "2025-06-03T07:00:00Z";
const ZERO = Date.parse(start) / 1000;

const ofType = (events, type) => events.filter((event) => event.type === type);
const counted = (events) => ofType(events, "vehicle").filter(({ movement }) => movement !== null);
const binned = (events) => ofType(events, "bin").reduce((sum, bin) => sum + bin.motor_vehicles, 0);
const binsOf = (events) => ofType(events, "bin").map((bin) => `${bin.start.slice(11, 16)} ${bin.coverage.toFixed(1)}`);
const between = (from, to) => frames.filter(({ frame }) => frame >= from * FPS && frame < to * FPS);

/** A watcher that keeps its events and notices, and is fed at the frames' own pace, `delay` seconds late. */
async function follow(options = { start }) {
  const [events, notices] = [[], []];
  const watcher = await watchTraffic(site, { ...options, onNotice: (notice) => notices.push(notice) });
  const keep = (some) => events.push(...some);
  return {
    events,
    notices,
    play(some, delay = 0, pace = 1) {
      for (const frame of some) keep(watcher.pushFrame(frame, { arrival: ZERO + delay + (pace * frame.frame) / FPS }));
    },
    wait(from, to, { heartbeats = false } = {}) {
      for (let arrival = ZERO + from; arrival < ZERO + to; arrival++) {
        if (heartbeats) keep(watcher.push([], { arrival }));
        keep(watcher.tick({ arrival }));
      }
    },
    finish: () => keep(watcher.finish()) && events,
  };
}

const straight = await follow();
straight.play(frames);
const expected = straight.finish();

test("a watcher gives exactly the vehicles, alerts and counts of a count of the same rows", async () => {
  const count = await countTraffic(batches, { site, start });
  const [header, ...rows] = vehicleRows(count);
  const asRow = (event) => header.map((column) => (column === "track_ids" ? event.track_ids.join(" ") : event[column]));
  expect(ofType(expected, "vehicle").map(asRow).sort()).toEqual(rows.sort());
  expect(
    ofType(expected, "alert")
      .map(({ time }) => time)
      .sort(),
  ).toEqual(count.alerts.map(({ time }) => count.clock.stamp(time)));
  const cells = ofType(expected, "bin").flatMap((bin) =>
    bin.counts.map((cell) => [bin.start, bin.end, cell.movement, cell.class, cell.count, bin.coverage]),
  );
  expect(cells.sort()).toEqual(
    countRows(count)
      .filter((row) => row[4] > 0)
      .sort(),
  );
});

test("events come in the same order however the rows are batched", async () => {
  const watcher = await watchTraffic(site, { start });
  expect([...watcher.push(batches), ...watcher.finish()]).toEqual(expected);
});

test("every event has the camera, the version and an id of its own", () => {
  expect(new Set(expected.map(({ camera, version }) => `${camera} ${version}`))).toEqual(new Set(["camera 1"]));
  expect(new Set(expected.map(({ id }) => id)).size).toBe(expected.length);
  expect(new Set(expected.map(({ type }) => type))).toEqual(new Set(["vehicle", "bin", "alert"]));
});

describe("rows out of step", () => {
  test.each([480, 20])("that come late, or again, from second %i are reported and change nothing", async (from) => {
    const live = await follow();
    live.play([...between(0, 500), ...between(from, from + 18), ...between(500, 1300)]);
    expect(live.finish()).toEqual(expected);
    expect(live.notices).toEqual([expect.stringMatching(/Skipped \d+ rows that came over 1 s late/)]);
  });

  test.each([0, 1e9])("such as one at frame %i are reported and change nothing", async (frame) => {
    const live = await follow();
    live.play(between(0, 500));
    live.play([{ frame, objects: [{ id: "stray", x: 5, y: 5 }] }], 500, 0);
    live.play(between(500, 1300));
    expect(live.finish()).toEqual(expected);
    expect(live.notices).toEqual([expect.stringMatching(/Skipped 1 row /)]);
  });

  test("from a tracker that restarts its ids and frames go on after the time that it was away", async () => {
    const live = await follow();
    live.play(frames);
    live.play(frames, 1499);
    const events = live.finish();
    expect(live.notices).toEqual(["The tracker has restarted its frames."]);
    expect(counted(events)).toHaveLength(2 * counted(expected).length);
    expect(binned(events)).toBe(counted(events).length);
    expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);
    expect(binsOf(events)).toEqual(["07:00 1.0", "07:15 0.7", "07:30 1.0"]);
  });
});

test("times that the rows carry are kept, and ten minutes sent again count once", async () => {
  const dated = (some) =>
    some.map(({ frame, objects }) => ({ time: new Date(1000 * ZERO + (1000 * frame) / FPS), objects }));
  const watcher = await watchTraffic(site);
  const sent = dated([...between(0, 700), ...between(100, 690), ...between(700, 1300)]);
  const events = [...sent.flatMap((frame) => watcher.pushFrame(frame)), ...watcher.finish()];
  expect(ofType(events, "bin").map(({ start }) => start)).toEqual(ofType(expected, "bin").map(({ start }) => start));
  expect(Math.abs(binned(events) - binned(expected))).toBeLessThan(2);
});

describe("a feed with no rows", () => {
  test("for under half a minute changes nothing", async () => {
    const live = await follow();
    live.play(between(0, 500));
    live.wait(500, 525);
    live.play(between(500, 1300), 25);
    expect(live.finish()).toEqual(expected);
  });

  test("and no sign of life gives its vehicles, and then bins with no data", async () => {
    const live = await follow();
    live.play(frames);
    live.wait(1200, 3700);
    expect(counted(live.events)).toEqual(expect.arrayContaining(counted(expected).slice(0, -10)));
    expect(binned(live.events)).toBe(counted(live.events).length);
    expect(binsOf(live.events)).toEqual(["07:00 1.0", "07:15 0.3", "07:30 0.0", "07:45 0.0"]);
    expect(live.events.at(-1)).toMatchObject({ motor_vehicles: null, counts: [] });
  });

  test("but with heartbeats, or empty frames, gives zeros", async () => {
    const [beating, empty] = [await follow(), await follow()];
    beating.play(frames);
    beating.wait(1200, 3700, { heartbeats: true });
    empty.play([...frames, ...Array.from({ length: 2500 }, (_, i) => ({ frame: FPS * (1201 + i), objects: [] }))]);
    for (const { events } of [beating, empty]) {
      expect(binsOf(events)).toEqual(["07:00 1.0", "07:15 1.0", "07:30 1.0", "07:45 1.0"]);
      expect(events.at(-1).motor_vehicles).toBe(0);
    }
  });

  test("that delivers its backlog an hour later loses no count: the bins come again with the rest", async () => {
    const live = await follow();
    live.play(between(0, 600));
    live.wait(600, 4200);
    live.play(between(600, 1300), 4200, 0);
    const events = live.finish();
    expect(binned(events)).toBe(counted(events).length);
    expect(Math.abs(binned(events) - binned(expected))).toBeLessThan(5);
    expect(binsOf(events).filter((bin) => !bin.endsWith("0.0"))).toEqual(["07:00 0.7", "07:00 0.3", "07:15 0.3"]);
    expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);
  });
});

test("the clock of arrival keeps to real time in the site's zone, though the frame rate is a tenth out", async () => {
  const live = await follow({ timeZone: "Asia/Kolkata" });
  live.play(frames, 0, 1.1);
  const [last, truth] = [live.finish(), expected].map((events) => counted(events).at(-1));
  expect(last.time).toMatch(/\+05:30$/);
  expect(last.track_ids).toEqual(truth.track_ids);
  expect(Math.abs(Date.parse(last.time) / 1000 - ZERO - 1.1 * (Date.parse(truth.time) / 1000 - ZERO))).toBeLessThan(10);
});

test("a camera that has moved raises one alert a bin", async () => {
  const live = await follow();
  live.play(
    frames.map(({ frame, objects }) => ({ frame, objects: objects.map((each) => ({ ...each, x: each.x + 300 })) })),
  );
  expect(live.finish().filter(({ kind }) => kind === "site-misfit")).toHaveLength(2);
});

test("a bad option or frame is refused at once", async () => {
  await expect(watchTraffic(site, { timeZone: "Mars" })).rejects.toThrow(/not a time zone/);
  const watcher = await watchTraffic(site);
  expect(() => watcher.pushFrame({ frame: 1, objects: [{ id: 1, left: 3, top: 4 }] })).toThrow(/an id, an x and a y/);
});

test("watchers that take over from checkpoints, through a restart of the tracker, count each vehicle once", async () => {
  const log = [...between(0, 700).map((frame) => [frame, 0]), ...between(0, 400).map((frame) => [frame, 720])];
  async function run(handovers) {
    const events = new Map();
    const saved = [];
    for (const until of [...handovers.sort((a, b) => a - b), log.length]) {
      const resume = saved.at(-1);
      const watcher = await watchTraffic(site, { start, resume });
      const keep = (some) => some.map((event) => events.has(event.id) || events.set(event.id, event));
      for (let position = resume?.replayFrom ?? 0; position < until; position++) {
        const [frame, delay] = log[position];
        const found = keep(watcher.pushFrame(frame, { arrival: ZERO + delay + frame.frame / FPS, position }));
        if (found.length > 0) saved.push(JSON.parse(JSON.stringify(watcher.checkpoint())));
      }
      if (until === log.length) keep(watcher.finish());
    }
    const all = [...events.values()];
    return [counted(all).sort((a, b) => a.id.localeCompare(b.id)), ofType(all, "bin")];
  }
  const whole = await run([]);
  const handovers = fc.array(fc.noBias(fc.integer({ min: 0, max: log.length - 1 })), { minLength: 8, maxLength: 8 });
  await fc.assert(
    fc.property(handovers, async (some) => {
      expect(await run(some)).toEqual(whole);
    }),
    { seed: 1, numRuns: 4, endOnFailure: true },
  );
});
