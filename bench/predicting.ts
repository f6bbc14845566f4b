// The engine beside native ONNX Runtime, on one thread. Times are for one track.
import { writeFile } from "node:fs/promises";
import { tracksToCsv } from "@trajnet/datasets";
import { readTracks } from "@trajnet/datasets/node";
import { type Classifier, trainClassifier } from "@trajnet/engine";
import { toOnnx } from "@trajnet/engine/onnx";
import type { Trajectory } from "@trajnet/preprocess";
import { duel, duelHeader, timed } from "./harness/duel.js";
import { dataFile, trained, unseenTracks } from "./harness/samples.js";
import { withScratch } from "./harness/scratch.js";
import { row } from "./harness/table.js";
import { onnxRuntime } from "./peers/onnx-runtime.js";
import { hasPython, outputOf, pythonCommand } from "./peers/python.js";

export async function run(): Promise<void> {
  const tracks = unseenTracks();
  duelHeader();
  const ratios: number[] = [];
  for (const points of [16, 32, 64, 128]) {
    ratios.push(await predict(`A, ${points} points`, await trained({ network: "trajnet-a", points }), tracks));
  }
  row("`predict`, A, geometric mean", "", "", "", (ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(2));
  await predict("A, the paper's recipe", await trained({ network: "trajnet-a", recipe: "paper", epochs: 100 }), tracks);
  await predict("M", await trained({ network: "trajnet-m" }), tracks);
  await predict("F", await trained({ network: "trajnet-f" }), tracks.slice(0, 2048));
  const classifier = await trained({});
  await predict("D", classifier, tracks);
  await predict("D, ten tracks", classifier, tracks.slice(0, 10));
  await predictDigits();
  await classifyOne("D", classifier, tracks);
  await classifyOne("A", await trained({ network: "trajnet-a" }), tracks);
  await classifyAll(classifier, tracks);
}

async function predict(what: string, classifier: Classifier, tracks: readonly Trajectory[]): Promise<number> {
  const inputs = classifier.prepare(tracks);
  const { name, contender } = await onnxRuntime(classifier, inputs);
  return duel(
    `\`predict\`, ${what}`,
    name,
    timed(tracks.length, () => classifier.predict(inputs)),
    contender,
  );
}

/** Handwriting covers the whole plane, so it meets the most regions of the point layers. */
async function predictDigits(): Promise<void> {
  const folder = dataFile("real/pendigits", "the pen digits");
  if (!folder) return;
  const [train, test] = await Promise.all(["train", "test"].map((part) => readTracks([`${folder}/${part}.csv.gz`])));
  await predict("D, pen digits", await trainClassifier(train.tracks, { scale: "track" }), test.tracks);
}

/** The peer is given each track already resampled and scaled, and works out no novelty. */
async function classifyOne(what: string, classifier: Classifier, tracks: readonly Trajectory[]): Promise<void> {
  const { name, contender } = await onnxRuntime(classifier, classifier.prepare(tracks), 1);
  const ours = timed(tracks.length, () => tracks.map((track) => classifier.classify(track)));
  await duel(`\`classify\`, ${what}, one raw track`, name, ours, contender);
}

async function classifyAll(classifier: Classifier, tracks: readonly Trajectory[]): Promise<void> {
  if (!hasPython("onnxruntime, pandas, scipy", "classifyAll")) return;
  await withScratch(async (pathOf) => {
    await writeFile(pathOf("model.onnx"), toOnnx(classifier.model));
    await writeFile(pathOf("tracks.csv"), tracksToCsv(tracks));
    const peer = pythonCommand("classify.py", pathOf("model.onnx"), pathOf("tracks.csv"), "--time");
    const ours = timed(tracks.length, () => classifier.classifyAll(tracks));
    await duel("`classifyAll`, D, raw tracks", "SciPy, then ONNX Runtime", ours, () => Number(outputOf(peer)), 5);
  });
}
