import { readDetections, readTracks } from "@trajnet/datasets/node";
import { seededRandom } from "@trajnet/preprocess";
import { expect } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { discoverSite, learnSite } from "../src/learn-site.js";
import { count } from "./junction.js";

/** Cuts a random tenth out of each track, and gives the rest a new id. */
function cutTracks(tracks, random) {
  const rows = tracks.flatMap(({ id, xy, t }) => {
    const gap = Math.round(t.length / 10);
    const from = 1 + random.integer(t.length - gap - 1);
    return [...t].flatMap((time, i) =>
      i >= from && i < from + gap ? [] : { id: i < from ? id : `${id}b`, t: time, x: xy[2 * i], y: xy[2 * i + 1] },
    );
  });
  rows.sort((a, b) => a.t - b.t);
  const column = (name) => Float64Array.from(rows, (row) => row[name]);
  return { id: rows.map(({ id }) => id), t: column("t"), x: column("x"), y: column("y") };
}

for (const [file, columns, carLength] of [
  ["U_video_cut.csv", { x: "Local_X", y: "Local_Y" }, 4.5],
  ["DJI_0592.txt", { frame: "1", id: "2", x: "3", y: "4" }, 80],
]) {
  dataTest(
    `95 % of the moving vehicles in ${file} come back whole, when each has a tenth cut out`,
    async ({ annotate }) => {
      const { tracks } = await readTracks([dataPath("real", file)], { columns, fps: 30 });
      const moving = tracks.filter(({ xy }) => Math.hypot(xy.at(-2) - xy[0], xy.at(-1) - xy[1]) > carLength);
      const percents = [];
      for (let seed = 1; seed <= 10; seed++) {
        const detections = cutTracks(tracks, seededRandom(seed));
        const { vehicles } = await count(await discoverSite([detections]), detections);
        const found = new Set(vehicles.map(({ trackIds }) => trackIds.join()));
        percents.push((100 * moving.filter(({ id }) => found.has(`${id},${id}b`)).length) / moving.length);
      }
      await annotate(`${moving.length} moving: ${percents.map((percent) => percent.toFixed(1)).join(" ")}`);
      expect(Math.min(...percents)).toBeGreaterThanOrEqual(95);
    },
  );
}

// Where each road meets the picture's edge, and the model-labelled rough number of tracks from one to another.
const CAMERAS = {
  "camera-1": {
    roads: { far: [350, 150], near: [1000, 550], left: [40, 270], right: [1200, 200] },
    movements: {
      "far near": 100,
      "near far": 80,
      "far left": 60,
      "left right": 50,
      "far right": 23,
      "left far": 23,
      "near right": 14,
    },
  },
  "camera-2": {
    roads: { top: [300, 170], bottom: [750, 590], left: [70, 290], right: [1200, 320], "upper right": [1150, 170] },
    movements: {
      "right left": 50,
      "left top": 46,
      "top bottom": 43,
      "right top": 16,
      "left right": 8,
      "right bottom": 8,
    },
  },
};

for (const [camera, { roads, movements }] of Object.entries(CAMERAS)) {
  dataTest(`the street's ${camera} gives its roads and each of their movements`, async ({ annotate }) => {
    const batches = [];
    for await (const batch of readDetections([dataPath("real", "cctv", `${camera}.csv`)], { fps: 25 }))
      batches.push(batch);
    const site = await learnSite(batches);
    const distance = (road, { at }) => Math.hypot(roads[road][0] - at[0], roads[road][1] - at[1]);
    const roadOf = Object.fromEntries(
      site.legs.map((leg) => [leg.id, Object.keys(roads).sort((a, b) => distance(a, leg) - distance(b, leg))[0]]),
    );
    // The rough numbers take the two roads on the right together.
    const counts = {};
    const { vehicles } = await count(site, ...batches);
    for (const { movement } of vehicles) {
      const name = movement
        ?.split("-")
        .map((leg) => roadOf[leg].replace("upper ", ""))
        .join(" ");
      if (name) counts[name] = (counts[name] ?? 0) + 1;
    }
    await annotate(JSON.stringify(counts));
    expect(Object.values(roadOf).sort()).toEqual(Object.keys(roads).sort());
    for (const [name, rough] of Object.entries(movements)) {
      expect(counts[name], name).toBeGreaterThanOrEqual(rough / 2);
      expect(counts[name], name).toBeLessThanOrEqual(1.6 * rough);
    }
    expect(vehicles.filter(({ anomaly }) => anomaly === "wrong-way").length).toBeLessThanOrEqual(1);
    for (const name in counts) if (!(name in movements)) expect(counts[name], name).toBeLessThan(8);
  });
}
