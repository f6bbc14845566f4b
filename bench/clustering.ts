import { join } from "node:path";
import { simulateTracks } from "@trajnet/datasets";
import { readTracks } from "@trajnet/datasets/node";
import { measureTime, normalizedMutualInformation, rocAuc } from "@trajnet/eval";
import { clusterTracks } from "@trajnet/traffic";
import { alarmShares, clusteringFigures, unknownClassAuc, vmtAnomalies } from "./clustering-figures.js";

const SETS = { VMT: "CASIA_tjc.mat", TRAFFIC: "TRAFFIC.mat", CROSS: "cross.mat", LABOMNI: "labomni.mat" };

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
const percent = (share: number): string => `${(100 * share).toFixed(1)} %`;

function header(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

export async function run(): Promise<void> {
  await timeClustering();
  if (process.env.TRAJNET_DATA) await scoreSets(join(process.env.TRAJNET_DATA, "paper"));
  else console.log("\nThe scores on public data sets are skipped: they need TRAJNET_DATA.");
}

async function timeClustering(): Promise<void> {
  header("simulated tracks", "paths", "NMI with the movements", "seconds", "µs a track");
  for (const count of [1_000, 10_000, 100_000]) {
    const tracks = simulateTracks({ tracks: count, seed: 1 });
    const { cluster, paths } = clusterTracks(tracks);
    const nmi = normalizedMutualInformation(
      tracks.map(({ label }) => String(label)),
      cluster,
    );
    const { medianSeconds } = await measureTime(() => clusterTracks(tracks), { warmUps: 0, repeats: 3 });
    row(
      count.toLocaleString("en"),
      paths.length,
      nmi.toFixed(3),
      medianSeconds.toFixed(2),
      ((1e6 * medianSeconds) / count).toFixed(0),
    );
  }
}

async function scoreSets(directory: string): Promise<void> {
  header(
    "set",
    "classes",
    "paths",
    "NMI",
    "NMI on four fifths",
    "anomaly AUC",
    "normal above 1",
    "reversed above 1",
    "unknown class AUC",
  );
  for (const [name, file] of Object.entries(SETS)) {
    const { tracks } = await readTracks([join(directory, file)]);
    const anomalies = name === "VMT" ? await vmtAnomalies(directory, tracks) : undefined;
    const { paths, nmi, nmiOfParts } = clusteringFigures(tracks);
    const anomalyAuc =
      anomalies &&
      rocAuc(
        tracks.map((track) => anomalies.has(track)),
        clusterTracks(tracks).novelty,
      );
    const { normal, reversed } = await alarmShares(tracks, anomalies);
    const classes = new Set(tracks.map(({ label }) => label)).size;
    const scores = [nmi, nmiOfParts, anomalyAuc].map((score) => score?.toFixed(3) ?? "");
    row(
      name,
      classes,
      paths,
      ...scores,
      percent(normal),
      percent(reversed),
      (await unknownClassAuc(tracks)).toFixed(3),
    );
  }
}
