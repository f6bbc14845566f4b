import { evaluate, type Fit } from "@trajnet/eval";
import { openTrainer } from "../backends/trainer.js";
import type { EvaluateFlags } from "../commands/evaluate.js";
import { trainOptionsOf } from "../commands/training-options.js";
import { readLabelledTracks } from "../files/labelled.js";
import { print } from "../files/output.js";
import { evaluationText } from "../terminal/evaluation.js";
import { withProgress } from "../terminal/progress.js";

export async function evaluateFiles(files: readonly string[], flags: EvaluateFlags): Promise<void> {
  const { folds, seed, seeds, protocol, network = "trajnet-d" } = flags;
  const trainer = await openTrainer(flags, (flags.test ? 1 : (folds ?? 5)) * (seeds ?? 1));
  try {
    const tracks = await readLabelledTracks(files, flags);
    const test = flags.test && (await readLabelledTracks(flags.test, flags));
    const fit: Fit = (train, job) => trainer.train(train, { ...trainOptionsOf(flags), ...job });
    const onWarning = (warning: string): void => console.error(`Warning: ${warning}`);
    const options = { folds, test, seed, seeds, protocol, concurrency: trainer.concurrency, onWarning };
    const evaluation = await withProgress((onProgress) => evaluate(tracks, fit, { ...options, onProgress }));
    const report = { network, backend: trainer.name, ...evaluation };
    await print(flags.json ? `${JSON.stringify(report, null, 2)}\n` : evaluationText(evaluation, network));
  } finally {
    trainer.close();
  }
}
