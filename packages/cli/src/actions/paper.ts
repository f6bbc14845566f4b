import { join } from "node:path";
import type { Progress } from "@trajnet/preprocess";
import type { PaperFlags } from "../commands/paper.js";
import { checkOutput, print, writeOutput } from "../files/output.js";
import { measureAccuracy } from "../paper/accuracy.js";
import { shortenings } from "../paper/budget.js";
import { type DataSet, describeDataSet, loadDataSet } from "../paper/data-sets.js";
import { finishedRuns } from "../paper/finished-runs.js";
import { describeMachine } from "../paper/machine.js";
import { DATA_SETS } from "../paper/names.js";
import { renderPage } from "../paper/page/page.js";
import { countParameters } from "../paper/parameters.js";
import { compareWithPaper, type Results } from "../paper/results.js";
import { summaryText } from "../paper/summary.js";
import { measureTimings, TIMED_TRACKS } from "../paper/timing.js";
import { withProgress } from "../terminal/progress.js";

export async function paper(flags: PaperFlags): Promise<void> {
  const dataSets: DataSet[] = [];
  for (const name of flags.datasets ?? DATA_SETS) dataSets.push(await loadDataSet(name, flags.data));
  const cross = flags.only === "accuracy" ? undefined : await loadDataSet("cross", flags.data);
  const store = await finishedRuns(join(flags.out, "runs"));
  const [page, json] = [join(flags.out, "index.html"), join(flags.out, "results.json")];
  await Promise.all([page, json].map(checkOutput));

  const shortened = flags.only === "timing" ? [] : shortenings(flags);
  for (const sentence of shortened) console.error(sentence);
  const parameters = await countParameters(flags);
  const [accuracy, timing] = await withProgress(async (update) => {
    const job = (task: string) => ({ store, onProgress: (progress: Progress) => update({ ...progress, task }) });
    return [
      flags.only === "timing" ? [] : await measureAccuracy(dataSets, flags, job("scoring")),
      cross ? await measureTimings(cross, flags, job("timing")) : [],
    ] as const;
  });
  if (timing.some(({ timedTracks }) => timedTracks < TIMED_TRACKS)) {
    const sentence = "Times marked ≈ are scaled up from a sample of the 9,500 tracks (--full times them all).";
    console.error(sentence);
    shortened.push(sentence);
  }

  const results: Results = {
    command: ["trajnet", ...process.argv.slice(2).map(quoted)].join(" "),
    machine: describeMachine(),
    protocol: flags.protocol ?? "honest",
    shortened,
    dataSets: dataSets.map(describeDataSet),
    accuracy,
    stated: compareWithPaper(accuracy),
    timing,
    parameters,
  };
  await writeOutput(json, `${JSON.stringify(results, null, 2)}\n`);
  await writeOutput(page, renderPage(results, dataSets));
  await print(summaryText(results));
  console.error(`Wrote ${page} and ${json}.`);
}

const quoted = (argument: string): string => (/\s/.test(argument) ? JSON.stringify(argument) : argument);
