// The engine beside PyTorch, on one thread. Times are for one sample. Ours is the whole of `trainClassifier`, with
// resampling and the fitting of novelty; PyTorch's is its steps alone.
import { trainClassifier } from "@trajnet/engine";
import { duel, duelHeader, timed } from "./harness/duel.js";
import { trainingTracks } from "./harness/samples.js";
import { hasPython, outputOf, pythonCommand } from "./peers/python.js";

const BATCH = 100;

export async function run(): Promise<void> {
  if (!hasPython("torch", "training")) return;
  const tracks = trainingTracks();
  duelHeader();
  for (const [variant, points, epochs] of [
    ["A", 16, 30],
    ["A", 128, 5],
    ["M", 16, 30],
    ["D", 16, 60],
  ] as const) {
    const options = { network: `trajnet-${variant.toLowerCase()}`, points, epochs };
    const { network } = (await trainClassifier(tracks, { ...options, epochs: 1 })).model;
    const job = JSON.stringify({ network, steps: (epochs * tracks.length) / BATCH });
    const ours = timed(epochs * tracks.length, () => trainClassifier(tracks, options));
    await duel(
      `training, ${variant}, ${points} points`,
      "PyTorch",
      ours,
      () => Number(outputOf(pythonCommand("train.py"), job)),
      3,
    );
  }
}
