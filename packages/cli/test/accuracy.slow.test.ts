import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTracks } from "@trajnet/datasets/node";
import { expect } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { scratchFolder, trajnet } from "./trajnet.js";

const VMT = dataPath("paper", "CASIA_tjc.mat");

function evaluate(file, ...options) {
  const { status, stdout, stderr } = trajnet(["evaluate", file, "--json", ...options]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A table of the tracks that `change` makes of each one in VMT. */
async function changedVmt(change) {
  const { tracks } = await readTracks([VMT]);
  const rows = tracks.flatMap(({ id, label, xy }) => {
    const points = Array.from({ length: xy.length / 2 }, (_, i) => [xy[2 * i], xy[2 * i + 1]]);
    return change({ id, label, points }).flatMap((track) => track.points.map((at) => [track.id, track.label, ...at]));
  });
  const file = join(scratchFolder(), "tracks.csv");
  writeFileSync(file, ["id,label,x,y", ...rows].join("\n"));
  return file;
}

dataTest("VMT scores 97.5 %, and the same five million units away", async ({ annotate }) => {
  const { accuracy, runs } = evaluate(VMT, "--seeds", "3");
  const moved = await changedVmt((track) => [{ ...track, points: track.points.map(([x, y]) => [x + 5e6, y + 5e6]) }]);
  const far = evaluate(moved).accuracy;
  await annotate(`${accuracy} over three seeds; the first gives ${runs[0].accuracy}, and ${far} far away`);
  expect(accuracy).toBeGreaterThanOrEqual(97.5);
  expect(Math.abs(far - runs[0].accuracy)).toBeLessThan(0.5);
});

dataTest("every class of VMT is told from its reverse", async ({ annotate }) => {
  const reverse = ({ id, label, points }) => ({
    id: `${id} back`,
    label: `${label} back`,
    points: points.toReversed(),
  });
  const { accuracy, classes } = evaluate(await changedVmt((track) => [track, reverse(track)]));
  await annotate(String(accuracy));
  expect(classes).toHaveLength(30);
  expect(accuracy).toBeGreaterThanOrEqual(97);
});

// One seed each, so the bounds are some two standard deviations below the means in docs/accuracy.md.
const PEN = ["real", "pendigits"];
for (const [name, least, file, ...options] of [
  ["LABOMNI", 95, dataPath("paper", "labomni.mat")],
  ["TRAFFIC", 99.5, dataPath("paper", "TRAFFIC.mat"), "--folds", "2"],
  ["CROSS", 99.4, dataPath("paper", "cross.mat")],
  ["pen digits", 98, dataPath(...PEN, "train.csv.gz"), "--test", dataPath(...PEN, "test.csv.gz"), "--scale", "track"],
]) {
  dataTest(`${name}: the defaults score at least ${least} %`, () => {
    expect(evaluate(file, ...options).accuracy).toBeGreaterThanOrEqual(least);
  });
}
