import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readDetections } from "@trajnet/datasets/node";
import { afterAll, describe, expect } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { createCounter } from "../src/count/counter.js";
import { learnSite } from "../src/learn-site.js";
import { count } from "./junction.js";

const FPS = 10;
const WIDTH = 1920;
const folder = mkdtempSync(join(tmpdir(), "trajnet-scenes-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(scene) {
  const batches = [];
  for await (const batch of readDetections([dataPath("scenes", scene, "tracks.csv.gz")], { fps: FPS }))
    batches.push(batch);
  return batches;
}

const eachColumn = (batch, change) =>
  Object.fromEntries(Object.entries(batch).map(([key, value]) => [key, value?.map ? change(value, key) : value]));
const keepRows = (batch, keep) => eachColumn(batch, (column) => column.filter((_, row) => keep(row)));
const MIRRORED = { EB: "WB", WB: "EB", L: "R", R: "L" };

const VARIANTS = {
  "at every second frame": { change: (batch) => keepRows(batch, (row) => Math.round(batch.t[row] * FPS) % 2 === 0) },
  "at a third of the size": {
    change: (batch) =>
      eachColumn(batch, (column, key) =>
        ["x", "y", "width", "height"].includes(key) ? column.map((value) => value / 3) : column,
      ),
  },
  mirrored: {
    change: (batch) => ({ ...batch, x: batch.x.map((x) => WIDTH - x) }),
    turnNorth: (north) => 360 - north,
    // With north kept, a mirror swaps east with west and left with right.
    trueName: (name) => name.replace(/^EB|^WB|[LR]$/g, (part) => MIRRORED[part]),
  },
};

async function score(scene, batches, north, trueName = (name) => name) {
  const site = await learnSite(batches, { north });
  const { vehicles, misfit } = await count(site, ...batches);
  const rows = vehicles.map((v) =>
    [v.trackIds.join(" "), trueName(v.movement ?? ""), v.class, v.time, v.anomaly].join(),
  );
  const file = join(folder, "vehicles.csv");
  writeFileSync(file, ["track_ids,movement,class,time,anomaly", ...rows].join("\n"));
  const scorer = [dataPath("..", "tools", "score-counts.mjs"), dataPath("scenes", scene, "truth.csv"), file];
  const figures = JSON.parse(execFileSync(process.execPath, scorer, { encoding: "utf8" }));
  expect(misfit).toBeNull();
  expect(figures.namedRight).toBe(figures.trueMovements);
  expect(figures.classRightPercent).toBeGreaterThanOrEqual(99);
  expect(figures.medianTimeErrorSeconds).toBeLessThanOrEqual(2);
  return { site, figures };
}

describe.each([
  ["cross", 109],
  ["tee", 252],
  ["roundabout", 108],
  ["cross-poor", 248],
])("the simulated scene %s", (scene, north) => {
  const results = new Map();
  async function asGiven() {
    if (!results.has(scene)) {
      const batches = await read(scene);
      results.set(scene, { batches, ...(await score(scene, batches, north)) });
    }
    return results.get(scene);
  }

  dataTest("is counted to within 1 %, and its anomalies are found", async ({ annotate }) => {
    const plain = await asGiven();
    await annotate(JSON.stringify(plain.figures));
    expect(plain.figures.countErrorPercent).toBeLessThanOrEqual(1);
    expect(plain.figures.anomaliesFound).toBeGreaterThanOrEqual(11);
    expect(plain.figures.falseAlertsPer1000).toBeLessThanOrEqual(1);
  });

  dataTest("has each wrong-way alert raised while the vehicle is in view", async () => {
    const plain = await asGiven();
    const counter = await createCounter(plain.site);
    const raisedAt = new Map();
    const margins = [];
    for (const batch of plain.batches) {
      for (let from = 0; from < batch.id.length; from += 10) {
        for (const { alert, vehicle } of counter.push(eachColumn(batch, (column) => column.slice(from, from + 10)))) {
          if (alert?.kind === "wrong-way") raisedAt.set(alert.trackIds[0], counter.time);
          if (vehicle?.anomaly === "wrong-way")
            margins.push(vehicle.lastTime - raisedAt.get(vehicle.trackIds.find((id) => raisedAt.has(id))));
        }
      }
    }
    expect(margins.length).toBe(4);
    expect(Math.min(...margins)).toBeGreaterThan(0);
  });

  for (const [name, { change, turnNorth = (degrees) => degrees, trueName }] of Object.entries(VARIANTS)) {
    dataTest(`is counted at most 1 point worse ${name}`, async ({ annotate }) => {
      const plain = await asGiven();
      const { figures } = await score(scene, plain.batches.map(change), turnNorth(north), trueName);
      await annotate(JSON.stringify(figures));
      expect(figures.countErrorPercent).toBeLessThanOrEqual(plain.figures.countErrorPercent + 1);
    });
  }
});
