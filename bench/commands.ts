// The `trajnet` command as a whole process, beside the program that a user would otherwise write.
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { simulateTracks, tracksToCsv } from "@trajnet/datasets";
import { readTracks } from "@trajnet/datasets/node";
import { trainClassifier } from "@trajnet/engine";
import { planTraining } from "@trajnet/engine/backend";
import { toOnnx } from "@trajnet/engine/onnx";
import { kFold } from "@trajnet/eval";
import type { Trajectory } from "@trajnet/preprocess";
import { type Contender, duel, duelHeader, timed } from "./harness/duel.js";
import { dataFile, trained, unseenTracks } from "./harness/samples.js";
import { withScratch } from "./harness/scratch.js";
import { hasPython, outputOf, pythonCommand } from "./peers/python.js";

const LAUNCHER = fileURLToPath(new URL("../packages/cli/bin/trajnet.js", import.meta.url));
const ROWS = 5_000_000;

const whole = (command: string[], input?: string): Contender => timed(1, () => outputOf(command, input));
const trajnet = (...args: string[]): Contender => whole([process.execPath, LAUNCHER, ...args]);

export async function run(): Promise<void> {
  const classifier = await trained({});
  duelHeader();
  await withScratch(async (pathOf) => {
    const [model, onnx, few, many] = ["model.safetensors", "model.onnx", "few.csv", "many.csv"].map(pathOf);
    await writeFile(model, classifier.toBytes());
    await writeFile(few, tracksToCsv(unseenTracks().slice(0, 10)));
    const bare = whole([process.execPath, "-e", "0"]);
    await duel("`trajnet --help`", "`node -e 0`", trajnet("--help"), bare);
    await duel("`trajnet classify`, ten tracks", "`node -e 0`", trajnet("classify", few, "--model", model), bare);

    if (!hasPython("onnxruntime, pandas, scipy", "classifying a large file")) return;
    await writeFile(onnx, toOnnx(classifier.model));
    await writeFile(many, tracksToCsv(tracksWithRows(ROWS)));
    const peer = whole(pythonCommand("classify.py", onnx, many));
    await duel(
      "`trajnet classify`, 5 million rows",
      "pandas, SciPy and ONNX Runtime",
      trajnet("classify", many, "--model", model),
      peer,
      3,
    );
  });
  await evaluateVmt();
}

function tracksWithRows(rows: number): Trajectory[] {
  const sample = unseenTracks();
  const rowsOfOne = sample.reduce((sum, { xy }) => sum + xy.length / 2, 0) / sample.length;
  return simulateTracks({ tracks: Math.ceil(rows / rowsOfOne), seed: 3 }).map(({ label: _, ...track }) => track);
}

async function evaluateVmt(): Promise<void> {
  const file = dataFile("paper/CASIA_tjc.mat", "evaluating VMT");
  if (!file || !hasPython("torch, scipy", "evaluating VMT")) return;
  const { tracks } = await readTracks([file]);
  const folds = kFold(
    tracks.map(({ label }) => String(label)),
    { folds: 5, seed: 1 },
  );
  const { epochs, stepsPerEpoch } = planTraining({}, folds[0].train.length);
  const { network } = (await trainClassifier(tracks, { epochs: 1 })).model;
  const job = JSON.stringify({ file, folds, network, steps: epochs * stepsPerEpoch });
  await duel(
    "`trajnet evaluate`, VMT, 5 folds",
    "PyTorch, a process a core",
    trajnet("evaluate", file, "--folds", "5"),
    whole(pythonCommand("train.py"), job),
    3,
  );
}
