import { readFile } from "node:fs/promises";
import { readTracks } from "@trajnet/datasets/node";
import { normalizedMutualInformation, rocAuc } from "@trajnet/eval";
import { expect } from "vitest";
import { alarmShares, clusteringFigures, unknownClassAuc, vmtAnomalies } from "../../../bench/clustering-figures.js";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { trajnet } from "./trajnet.js";

const tracksIn = async (file) => (await readTracks([dataPath("paper", file)])).tracks;

function runCluster(...path) {
  const { status, stdout } = trajnet(["cluster", dataPath(...path)]);
  expect(status).toBe(0);
  const rows = stdout
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  return {
    ids: rows.map((row) => row[0]),
    clusters: rows.map((row) => row[1]),
    novelty: rows.map((row) => Number(row[2])),
  };
}

for (const [file, least] of Object.entries({
  "CASIA_tjc.mat": 0.92,
  "TRAFFIC.mat": 0.97,
  "cross.mat": 0.99,
  "labomni.mat": 0.89,
})) {
  dataTest(`cluster reaches an NMI of ${least} on ${file}, and on parts of it`, async () => {
    const tracks = await tracksIn(file);
    const labels = tracks.map(({ label }) => label);
    expect(normalizedMutualInformation(labels, runCluster("paper", file).clusters)).toBeGreaterThanOrEqual(least);
    expect(clusteringFigures(tracks).nmiOfParts).toBeGreaterThanOrEqual(least);
  });
}

dataTest("cluster ranks VMT's anomalies with an AUC of 0.98", async () => {
  const tracks = await tracksIn("CASIA_tjc.mat");
  const anomalies = await vmtAnomalies(dataPath("paper"), tracks);
  const { novelty } = runCluster("paper", "CASIA_tjc.mat");
  expect(
    rocAuc(
      tracks.map((track) => anomalies.has(track)),
      novelty,
    ),
  ).toBeGreaterThanOrEqual(0.98);
});

dataTest("most of a street camera's broken tracks share a path with four or more others", () => {
  const { clusters } = runCluster("real", "cctv", "camera-1.csv");
  const sizes = clusters.map((own) => clusters.filter((other) => other === own).length);
  expect(sizes.filter((size) => size >= 5).length / sizes.length).toBeGreaterThan(0.8);
  // The busiest movement has about 100 of the 624 tracks.
  expect(Math.max(...sizes)).toBeLessThan(120);
});

dataTest(
  "the busiest paths round a roundabout each hold one movement, though they share most of their way",
  async () => {
    const scene = (file) => dataPath("scenes", "roundabout", file);
    const vehicles = (await readFile(scene("truth.csv"), "utf8"))
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const movementOf = new Map(vehicles.map((cells) => [cells[5], cells[1]]));
    const { ids, clusters } = runCluster("scenes", "roundabout", "tracks.csv.gz");
    for (const path of ["0", "1", "2", "3", "4"]) {
      const movements = ids
        .filter((id, i) => clusters[i] === path && movementOf.has(id))
        .map((id) => movementOf.get(id));
      const commonest = Math.max(...movements.map((own) => movements.filter((other) => other === own).length));
      expect(commonest / movements.length).toBeGreaterThan(0.95);
    }
  },
);

dataTest("a model of VMT finds reversed tracks novel, and normal ones not", async () => {
  const tracks = await tracksIn("CASIA_tjc.mat");
  const { normal, reversed } = await alarmShares(tracks, await vmtAnomalies(dataPath("paper"), tracks));
  expect(normal).toBeLessThanOrEqual(0.02);
  expect(reversed).toBeGreaterThanOrEqual(0.99);
});

dataTest("a class left out of VMT is ranked as novel with a mean AUC of 0.98", async () => {
  expect(await unknownClassAuc(await tracksIn("CASIA_tjc.mat"))).toBeGreaterThanOrEqual(0.98);
});
