import { readFileSync } from "node:fs";
import { summarizeTracks } from "@trajnet/datasets";
import { readDetections, readTracks } from "@trajnet/datasets/node";
import { expect } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { column, plain, refusal } from "./files.js";

const input = (name) => readTracks(dataPath("inputs", name));

dataTest("each small awkward file gives its expected counts", async () => {
  const expected = Object.entries(JSON.parse(readFileSync(dataPath("inputs/expected.json"), "utf8")));
  expect(expected).toHaveLength(12);
  for (const [name, { tracks, points, skippedRows = 0, error }] of expected) {
    if (error === undefined)
      expect(summarizeTracks(await input(name)), name).toMatchObject({ tracks, points, skippedRows });
  }
  expect(await refusal(input("mot-detections-only.txt"))).toMatch(/untracked detections.*run a tracker first/);
  expect(await refusal(input("text-in-number.csv"))).toMatch(/text-in-number.csv, line 3: column "x" holds "twelve"/);
});

dataTest("files that hold the same tracks give the same tracks", async () => {
  const same = async (a, b) => expect(plain(await input(a))).toEqual(plain(await input(b)));
  await same("excel-german.csv", "clean.csv");
  await same("unsorted.csv", "clean.csv");
  await same("mot-ground-truth.txt", "lost-values.csv");
  await same("supervision.csv", "cut-off.csv");
});

const OTC = "real/opentrafficcam/";
const PARTS = ["13-11-00", "13-11-10"].map((time) => `${OTC}Testvideo_von_OTAnalytics_FR20_2020-02-20_${time}.ottrk`);

for (const [paths, tracks, points, columns] of [
  ["real/cctv/camera-1.csv", 624, 14_686],
  ["real/cctv/camera-2.csv", 211, 4946],
  ["real/U_video_cut.csv", 144, 19_787, { x: "Local_X" }],
  ["real/U_video_cut.csv", 144, 19_787, { x: "Longitude", y: "Latitude" }],
  ["real/DJI_0592.txt", 79, 38_072, { frame: 1, id: 2, x: 3, y: 4 }],
  [`${OTC}Sample_FR20_2020-01-01_00-00-00.ottrk`, 1, 3],
  [`${OTC}Testvideo_Cars-Cyclist_FR20_2020-01-01_00-00-00.ottrk`, 7, 309],
  [`${OTC}Testvideo_Cars-Truck_FR20_2020-01-01_00-00-00.ottrk`, 14, 450],
  [PARTS, 52, 4885],
  [OTC, 1 + 7 + 14 + 52, 3 + 309 + 450 + 4885],
  ["real/sumo/cross_fcd_output.xml", 52, 2012],
  ["real/sumo/v1.23_fcd_output.xml", 20, 717],
  ["real/route14_outbound.csv", 16, 1533, { id: "trip_id" }],
  ["real/around-visnjan-with-car.gpx", 1, 104],
  ["real/pendigits/train.csv.gz", 7494],
  ["real/pendigits/test.csv.gz", 3498],
  ["paper/CASIA_tjc.mat", 1500],
  ["paper/TRAFFIC.mat", 300, 15_000],
  ["paper/cross.mat", 1900],
  ["paper/labomni.mat", 209],
]) {
  dataTest(`${paths} has ${tracks} tracks${columns ? ` with ${Object.values(columns)}` : ""}`, async () => {
    const summary = summarizeTracks(
      await readTracks(
        [paths].flat().map((path) => dataPath(path)),
        { columns },
      ),
    );
    expect(summary).toMatchObject({ tracks, skippedRows: 0, ...(points && { points }) });
  });
}

dataTest("ambiguous real files name the option that decides", async () => {
  const message = (name) => refusal(readTracks(dataPath("real", name)));
  expect(await message("route14_outbound.csv")).toMatch(
    /two columns.*"vehicle_id" and "trip_id".*--columns id=trip_id/,
  );
  expect(await message("U_video_cut.csv")).toMatch(/3 sets of coordinates.*--columns x=Ortho_X,y=Ortho_Y/);
  expect(await message("DJI_0592.txt")).toMatch(/not MOTChallenge.*--columns/);
});

dataTest("projected degrees give the distances of the survey's own metres", async () => {
  const span = async (x) => {
    const { xy } = (await readTracks(dataPath("real/U_video_cut.csv"), { columns: { x } })).tracks[1];
    return Math.hypot(xy.at(-2) - xy[0], xy.at(-1) - xy[1]);
  };
  expect(await span("Local_X")).toBeGreaterThan(20);
  expect(Math.abs((await span("Longitude")) - (await span("Local_X")))).toBeLessThan(0.03);
});

dataTest("the parts of an OpenTrafficCam recording come in time order, as one source", async () => {
  const study = readDetections(PARTS.toReversed().map((path) => dataPath(path)));
  const times = await column(study, "t");
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  const { periods } = await study.survey();
  expect(periods.map(({ start }) => start)).toEqual([1_582_204_260, 1_582_204_270]);
  expect((await readTracks(PARTS.map((path) => dataPath(path)))).notes).toEqual([]);
  expect(periods[0].source).toBe(periods[1].source);
});
