import { detectionsToCsv, readDetections, simulateDetections, simulateTracks } from "@trajnet/datasets";
import { expect, test } from "vitest";
import { column, file } from "./files.js";

test("a seed fixes the tracks, and another seed changes them", () => {
  expect(simulateTracks({ tracks: 20, seed: 2 })).toEqual(simulateTracks({ tracks: 20, seed: 2 }));
  expect(simulateTracks({ tracks: 20, seed: 2 })).not.toEqual(simulateTracks({ tracks: 20, seed: 3 }));
});

test("each of the twelve movements turns the way that its name says, and some vehicles queue", () => {
  const tracks = simulateTracks({ tracks: 300 });
  expect(new Set(tracks.map(({ label }) => label)).size).toBe(12);
  for (const { xy, label } of tracks) {
    // The first and last 150 pixels are on straight road.
    const heading = (from, step) => {
      let to = from;
      while (Math.hypot(xy[to] - xy[from], xy[to + 1] - xy[from + 1]) < 150) to += step;
      return Math.atan2((xy[to + 1] - xy[from + 1]) * step, (xy[to] - xy[from]) * step);
    };
    const clockwise = Math.sin(heading(xy.length - 2, -2) - heading(0, 2));
    expect(Math.abs(clockwise) < 0.35 ? "T" : clockwise > 0 ? "R" : "L").toBe(label[2]);
  }
  const seconds = tracks.map(({ t }) => t.at(-1) - t[0]);
  expect(Math.min(...seconds)).toBeLessThan(10);
  expect(Math.max(...seconds)).toBeGreaterThan(40);
});

test("northbound traffic heads the way that the simulation calls north", () => {
  const { xy } = simulateTracks({ tracks: 50 }).find(({ label }) => label === "NBT");
  const degrees = (Math.atan2(xy.at(-2) - xy[0], xy[1] - xy.at(-1)) * 180) / Math.PI + 360;
  expect(Math.abs(degrees - simulateDetections().north)).toBeLessThan(12);
});

test("raw rows are in time order, and the truth accounts for their ids", async () => {
  const { batches, truth } = simulateDetections({ seconds: 1200 });
  const [ids, times] = [await column(batches, "id"), await column(batches, "t")];
  expect(times.every((time, i) => i === 0 || time >= times[i - 1])).toBe(true);
  expect(Math.abs(truth.length - 300)).toBeLessThan(50);
  expect(truth.flatMap(({ anomaly }) => anomaly ?? [])).toEqual(["wrong-way", "off-road", "u-turn", "stopped"]);
  expect(truth.filter(({ trackIds }) => trackIds.length > 1).length).toBeGreaterThan(30);
  const [seen, real] = [new Set(ids), truth.flatMap(({ trackIds }) => trackIds)];
  expect(real.filter((id) => !seen.has(id))).toEqual([]);
  expect(new Set(real).size).toBe(real.length);
  expect(seen.size).toBeGreaterThan(real.length);
});

test("raw rows written as CSV read back as they were", async () => {
  const { batches } = simulateDetections({ seconds: 60 });
  const study = readDetections(file([...detectionsToCsv(batches)].join("")), { fps: 10 });
  for (const key of ["id", "t", "class", "width", "confidence"])
    expect(await column(study, key)).toEqual(await column(batches, key));
  const x = await column(batches, "x");
  expect((await column(study, "x")).filter((value, i) => Math.abs(value - x[i]) > 1e-9)).toEqual([]);
});
