import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Clock, zoneNamed } from "../src/clock/clock.js";
import { coverageOf, RecordingLog } from "../src/clock/recording.js";
import { Timeline } from "../src/clock/timeline.js";

const seconds = (iso) => Date.parse(iso) / 1000;
const rowsAt = (times, clock) => ({ id: times.map(String), t: Float64Array.from(times), clock });
const toronto = { timeZone: "America/Toronto" };

function recordingOf(times, options = {}, clock = "relative") {
  const timeline = new Timeline({ clock }, options);
  const log = new RecordingLog(timeline, times[0], options);
  log.see(Float64Array.from(times));
  return log.recording();
}

describe("a clock", () => {
  test("stamps a moment as the zone's wall clock shows it, and the stamp reads back as that moment", async () => {
    const zones = ["America/Toronto", "Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu"];
    await fc.assert(
      fc.property(fc.constantFrom(...zones), fc.integer({ min: 1.6e9, max: 1.9e9 }), (timeZone, moment) => {
        const clock = new Clock({ dated: true, zone: zoneNamed(timeZone) });
        const stamp = clock.stamp(moment);
        expect(stamp.slice(0, 19)).toBe(new Date(1000 * moment).toLocaleString("sv", { timeZone }).replace(" ", "T"));
        expect(seconds(stamp)).toBe(moment);
        expect(clock.momentsAt(clock.wall(moment))).toContain(moment);
      }),
      { seed: 1 },
    );
  });

  test("never stamps a moment into the next bin", () => {
    expect(new Clock({ dated: false }).stamp(899.9996)).toBe(899.999);
    expect(new Clock({ dated: true }).stamp(seconds("2025-06-03T07:00Z") + 0.1)).toBe("2025-06-03T07:00:00.100");
  });

  test.each(["Toronto", "EST", "BST", "+25:00", "+02:07", ""])("refuses the zone %j", (name) => {
    expect(() => zoneNamed(name)).toThrow(/is not a time zone/);
  });
});

describe("a timeline", () => {
  test.each([
    ["2025-06-03T07:00", {}, "2025-06-03T07:00:00"],
    ["2025-06-03 7:00:30", toronto, "2025-06-03T07:00:30-04:00"],
    ["2025-06-03t07:00+02:00", {}, "2025-06-03T07:00:00+02:00"],
    ["2025-06-03 07:00:00 +0200", {}, "2025-06-03T07:00:00+02:00"],
    ["2025-06-03T11:00Z", toronto, "2025-06-03T07:00:00-04:00"],
    ["2025-06-03", { timeZone: "-03:30" }, "2025-06-03T00:00:00-03:30"],
    ["2025-11-02T01:30-05:00", toronto, "2025-11-02T01:30:00-05:00"],
  ])("starts at %s", (start, options, stamp) => {
    const { clock, origin } = new Timeline({}, { start, ...options });
    expect(clock.stamp(origin)).toBe(stamp);
  });

  test.each([
    ["03/06/2025 07:00", /such as 2025-06-03T07:00/],
    ["07:00", /a date and time/],
    ["2025-02-30T07:00", /a date and time/],
    ["2025-03-09T02:30", /clocks in America\/Toronto skip/],
    ["2025-11-02T01:30", /comes twice.*01:30:00-04:00 or 2025-11-02T01:30:00-05:00/],
  ])("refuses to start at %s", (start, message) => {
    expect(() => new Timeline({}, { start, ...toronto })).toThrow(message);
  });

  test("follows the offset that the file's times carry", () => {
    const { clock } = new Timeline({ clock: "utc", utcOffsetSeconds: 7200 }, {});
    expect(clock.stamp(seconds("2025-06-03T05:00Z"))).toBe("2025-06-03T07:00:00+02:00");
  });

  test("tells the two passes of the repeated hour apart in wall-clock rows, however sparse", () => {
    const shown = ["00:50", "01:10", "01:05", "01:59", "02:01"].map((time) => seconds(`2025-11-02T${time}Z`));
    const real = ["04:50", "05:10", "06:05", "06:59", "07:01"].map((time) => seconds(`2025-11-02T${time}Z`));
    expect([...new Timeline({ clock: "local" }, toronto).place(rowsAt(shown, "local")).t]).toEqual(real);
  });

  test("asks for the frame rate", () => {
    expect(() => new Timeline({}, {}).place({ id: ["1"], frame: Float64Array.of(1) })).toThrow(/--fps/);
  });
});

describe("a recording", () => {
  test("with no stated end stops at the last row, and part of a bin is not a whole one", () => {
    const recording = recordingOf([3, 500, 1350]);
    expect(recording).toMatchObject({ start: 0, end: 1350, endAssumed: true });
    expect([0, 900].map((start) => coverageOf(recording, start))).toEqual([1, 0.5]);
  });

  test("whose last frame falls just short of a bin's end fills that bin", () => {
    expect(recordingOf(Array.from({ length: 9000 }, (_, frame) => frame / 10)).end).toBe(900);
  });

  test.each(["07:10/07:25", "600/1500", "2025-06-03T07:10..2025-06-03 07:25", "7:10 to 7:25"])(
    "loses the outage %s",
    (outage) => {
      const recording = recordingOf([1, 2000], { start: "2025-06-03T07:00", end: "08:00", outages: [outage] });
      expect([0, 900, 1800].map((bin) => coverageOf(recording, recording.start + bin))).toEqual([0.667, 0.333, 1]);
    },
  );

  test("takes an outage from just before its first row for today's", () => {
    const first = seconds("2025-06-03T07:00:04Z");
    const { outages } = recordingOf([first, first + 3000], { outages: ["07:00/07:10"] }, "utc");
    expect(outages).toMatchObject([{ end: seconds("2025-06-03T07:10Z") }]);
  });

  test("takes a time alone past midnight", () => {
    const { start, end, outages } = recordingOf([1], {
      start: "2025-06-03T22:00",
      end: "06:00",
      outages: ["23:30/00:30"],
    });
    expect([end, outages[0].start, outages[0].end].map((moment) => (moment - start) / 3600)).toEqual([8, 1.5, 2.5]);
  });

  test("has as much coverage as it has recorded minutes, however outages overlap", async () => {
    const outage = fc.tuple(fc.integer({ min: 0, max: 119 }), fc.integer({ min: 1, max: 40 }));
    await fc.assert(
      fc.property(fc.array(outage, { maxLength: 5 }), (spells) => {
        const outages = spells.map(([from, length]) => `${60 * from}/${60 * (from + length)}`);
        const recording = recordingOf([0, 7000], { end: "2:00", outages });
        const isOn = (minute) => spells.every(([from, length]) => minute < from || minute >= from + length);
        for (let bin = 0; bin < 8; bin++) {
          const minutes = Array.from({ length: 15 }, (_, i) => 15 * bin + i).filter(isOn).length;
          expect(coverageOf(recording, 900 * bin)).toBeCloseTo(minutes / 15, 3);
        }
      }),
      { seed: 1 },
    );
  });

  test("takes hours of silence for a quiet road, and days of it for a break", () => {
    const { silences, outages } = recordingOf([0, 6 * 3600, 80 * 3600]);
    expect(silences).toEqual([{ start: 0, end: 6 * 3600 }]);
    expect(outages).toMatchObject([{ end: 80 * 3600, assumed: true }]);
    expect(recordingOf([0, 80 * 3600], { end: "81:00" }).outages).toEqual([]);
  });

  test.each([
    [{ end: "2025-06-03T08:00" }, /no clock: give --start/],
    [{ start: "2025-06-03T07:00", end: "2025-06-03T06:00" }, /not after/],
    [{ outages: ["600"] }, /two times such as/],
    [{ outages: ["5000/6000"] }, /outside the recording/],
    [{ start: "2025-06-03T07:00", end: "2052-06-03T08:00" }, /at most 100 days/],
  ])("refuses %j", (options, message) => {
    expect(() => recordingOf([0, 1000], options)).toThrow(message);
  });

  test("refuses a start after every row of a file with its own clock", () => {
    const times = [seconds("2025-06-03T07:00Z")];
    expect(() => recordingOf(times, { start: "2025-06-04T07:00" }, "utc")).toThrow(/none lies between/);
  });
});
