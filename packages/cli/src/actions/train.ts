import { realpath } from "node:fs/promises";
import { InputError } from "@trajnet/preprocess";
import { openBackend } from "../backends/open.js";
import type { TrainFlags } from "../commands/train.js";
import { trainOptionsOf } from "../commands/training-options.js";
import { readLabelledTracks } from "../files/labelled.js";
import { checkOutput, writeOutput } from "../files/output.js";
import { formatDuration, withProgress } from "../terminal/progress.js";

export async function train(files: readonly string[], flags: TrainFlags): Promise<void> {
  await checkOutput(flags.output);
  await refuseToReplace(flags.labels ? [...files, flags.labels] : files, flags.output);
  const backend = await openBackend(flags.backend, flags.network);
  const tracks = await readLabelledTracks(files, flags);
  const start = performance.now();
  const classifier = await withProgress((onProgress) =>
    backend.train(tracks, { ...trainOptionsOf(flags), onProgress }),
  );
  const took = formatDuration((performance.now() - start) / 1000);
  await writeOutput(flags.output, classifier.toBytes());
  const learnt = `${tracks.length.toLocaleString("en")} tracks of ${classifier.labels.length} classes`;
  console.error(`Trained ${classifier.model.network.name} on ${learnt} in ${took}, and saved it as ${flags.output}.`);
}

async function refuseToReplace(inputs: readonly string[], output: string): Promise<void> {
  const [target, ...sources] = await Promise.all([output, ...inputs].map((path) => realpath(path).catch(() => null)));
  if (target && sources.includes(target)) {
    throw new InputError(`${output} is one of the inputs, and the model would replace it. Give -o another name.`);
  }
}
