import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createFeed, detectionsToCsv, simulateDetections } from "@trajnet/datasets";
import { expect, test } from "vitest";
import { learnSite, watchTraffic } from "../src/index.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("a watcher's memory stays flat over a simulated week", async () => {
  const traffic = { fps: 2, vehiclesPerHour: 200 };
  const site = await learnSite(simulateDetections({ ...traffic, seconds: 7200 }).batches, traffic);
  const watcher = await watchTraffic(site, { start: "2025-10-30T00:00", timeZone: "America/Toronto" });
  const feed = createFeed(traffic);
  const heldEachDay = [];
  let [bins, vehicles, position] = [0, 0, 0];
  for (const text of detectionsToCsv(simulateDetections({ ...traffic, seconds: 7 * 86_400 + 900 }).batches)) {
    for (const { type, movement } of watcher.push(feed.push(text), { position: position++ })) {
      if (movement) vehicles++;
      if (type !== "bin" || ++bins % 96 !== 0) continue;
      collectGarbage();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      heldEachDay.push(heapUsed + arrayBuffers);
    }
  }
  expect(heldEachDay).toHaveLength(7);
  expect(vehicles).toBeGreaterThan(30_000);
  // A leak of 40 bytes for each vehicle would show.
  expect(Math.min(...heldEachDay.slice(-2)) - Math.max(...heldEachDay.slice(0, 2))).toBeLessThan(750_000);
});
