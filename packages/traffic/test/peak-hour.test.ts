import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { Clock } from "../src/clock/clock.js";
import { motorVolume } from "../src/count/bins.js";
import { findPeakHours, peakHourFactor } from "../src/count/peak-hour.js";
import { peakHourRows } from "../src/tables/peak-hours.js";

const clock = new Clock({ dated: true });
const peaksOf = (volumes, { from = 7, coverage = () => 1 } = {}) =>
  findPeakHours(
    volumes.map((volume, i) => ({ start: 3600 * from + 900 * i, coverage: coverage(i), volume })),
    clock,
  );

test("the factor is the hour over four times its busiest quarter, and an empty hour has none", () => {
  expect(peakHourFactor([90, 100, 110, 100])).toBe(400 / 440);
  expect(peakHourFactor([0, 0, 0, 0])).toBeNull();
});

test("a peak hour holds whole bins only", () => {
  const coverage = (i) => (i === 1 ? 0.999 : 1);
  expect(peaksOf([9, 9, 9, 1, 1, 1], { coverage })).toMatchObject([{ start: 7.5 * 3600, volume: 12 }]);
  expect(peaksOf([9, 9, 9, 9], { coverage })).toEqual([]);
});

test("each half of each day has its own peak, unless it had no traffic", () => {
  const volumes = Array.from({ length: 192 }, (_, bin) => ([32, 68, 130].includes(bin) ? 5 : 0));
  expect(peaksOf(volumes, { from: 0 }).map(({ period }) => period)).toEqual(["morning", "afternoon", "morning"]);
});

dataTest("Toronto's peak hours and factors are reproduced", () => {
  const read = (name) => JSON.parse(readFileSync(dataPath("reference", `toronto-${name}.json`), "utf8"));
  // The city's counts are by entry leg and carry each bin's end, and its factors are by direction of travel.
  const travel = { S: "N", W: "E", N: "S", E: "W" };
  const bins = read("counts").map(({ t, data }) => {
    const end = Date.parse(`${t.replace(" ", "T")}Z`) / 1000;
    const counts = Object.entries(data).map(([key, count]) => {
      const [leg, kind, turn] = key.split("_");
      return { movement: `${travel[leg]}_${turn ?? "T"}`, class: kind, roadUser: turn ? "motor" : "bicycle", count };
    });
    return { start: end - 900, end, coverage: 1, counts };
  });
  const movements = [..."NESW"].flatMap((approach) =>
    [..."LTR"].map((turn) => ({ name: `${approach}_${turn}`, approach })),
  );
  const peakHours = findPeakHours(
    bins.map((bin) => ({ ...bin, volume: motorVolume([bin]) })),
    clock,
  );
  const rows = peakHourRows({ bins, movements, clock, peakHours });

  const { amPeak, pmPeak } = read("peak-hours");
  for (const [period, expected] of Object.entries({ morning: amPeak, afternoon: pmPeak })) {
    const own = rows.filter((row) => row[0] === period);
    const [start, end] = own[0].slice(1, 3).map((stamp) => `${stamp.replace("T", " ")}.000`);
    expect({
      timeRange: { start, end },
      movement: Object.fromEntries(own.filter((row) => row[4]).map((row) => [row[4], row[6]])),
      direction: Object.fromEntries(own.filter((row) => row[3] && !row[4]).map((row) => [row[3], row[6]])),
      total: own.at(-1)[6],
    }).toEqual(expected);
  }
});
