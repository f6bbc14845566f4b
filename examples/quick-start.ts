// The main job on built-in data: train a classifier, classify unseen tracks, then count a junction with no labels.
import { mkdir, writeFile } from "node:fs/promises";
import { simulateDetections, simulateTracks } from "@trajnet/datasets";
import { trainClassifier } from "@trajnet/engine";
import { accuracy, measureTime } from "@trajnet/eval";
import { tracksToSvg } from "@trajnet/preprocess";
import { countTraffic, renderReport } from "@trajnet/traffic";

await mkdir("out", { recursive: true });

const known = simulateTracks({ tracks: 600, seed: 1 });
const unseen = simulateTracks({ tracks: 2000, seed: 2 });

const started = performance.now();
const classifier = await trainClassifier(known);
const seconds = ((performance.now() - started) / 1000).toFixed(1);
console.log(`Trained on ${known.length} simulated tracks in ${classifier.labels.length} classes, in ${seconds} s.`);

const found = classifier.classifyAll(unseen).map(({ label }) => label);
const percent = accuracy(
  unseen.map(({ label }) => String(label)),
  found,
);
const { medianSeconds } = await measureTime(() => classifier.classifyAll(unseen), { warmUps: 5 });
const speed = Math.round(unseen.length / medianSeconds).toLocaleString("en");
console.log(`Classified ${unseen.length} unseen tracks: ${percent.toFixed(1)} % right, at ${speed} tracks a second.`);

const classified = unseen.slice(0, 600).map((track, i) => ({ ...track, label: found[i] }));
await writeFile("out/tracks.svg", tracksToSvg(classified, { title: "Unseen tracks, by the class found" }));
console.log("The tracks by class: out/tracks.svg");

const { batches, north, truth } = simulateDetections({ seconds: 3600, fps: 10, seed: 3 });
const count = await countTraffic(batches, { fps: 10, north, start: "2027-01-04T07:00" });
const counted = count.vehicles.filter(({ movement }) => movement).length;
console.log(
  `Counted ${counted} vehicles in an hour of a simulated tracker's raw rows, with no labels; ${truth.length} passed.`,
);
await writeFile("out/report.html", renderReport(count, { title: "Simulated crossroads" }));
console.log("The turning-movement report: out/report.html");
