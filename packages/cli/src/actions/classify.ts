import type { Classification } from "@trajnet/engine";
import { openBackend } from "../backends/open.js";
import type { ClassifyFlags } from "../commands/classify.js";
import { readModelFile } from "../files/model.js";
import { readTrackFiles } from "../files/read.js";
import { printTrackTable } from "../files/track-table.js";
import { withProgress } from "../terminal/progress.js";

/** About 1 normal track in 200 is novel, so a tenth of a file is far beyond chance, unless that is only a track or two. */
const MUCH = { share: 0.1, tracks: 3 };
/** Enough for the engine's full speed, and few enough for the bar to move on a slow network. */
const TRACKS_AT_ONCE = 2048;

export async function classify(files: readonly string[], flags: ClassifyFlags): Promise<void> {
  const model = await readModelFile(flags.model);
  const classifier = await (await openBackend(flags.backend, model.network.name)).load(model);
  const trackSet = await readTrackFiles(files, flags);
  const { tracks } = trackSet;
  const answers: Classification[] = [];
  await withProgress(async (onProgress) => {
    for (let from = 0; from < tracks.length; from += TRACKS_AT_ONCE) {
      answers.push(...(await classifier.classifyAll(tracks.slice(from, from + TRACKS_AT_ONCE))));
      onProgress({ task: "classifying", done: answers.length, total: tracks.length });
    }
  });
  await printTrackTable(trackSet, ["label", "confidence", "novelty"], (i) => {
    const { label, confidence, novelty } = answers[i];
    return [label, round(confidence), round(novelty)];
  });

  const novel = answers.filter(({ novelty }) => novelty > 1).length;
  if (novel > 0 && novel >= Math.max(MUCH.share * tracks.length, Math.min(MUCH.tracks, tracks.length))) {
    console.error(
      `Warning: ${novel} of ${tracks.length} tracks are unlike the training data of ${flags.model} (novelty above 1), ` +
        "so their labels are not to be trusted. Are the camera, its view and the units the same?",
    );
  }
}

const round = (value: number): number => Math.round(value * 1e4) / 1e4;
