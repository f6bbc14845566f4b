import { basename, join, resolve } from "node:path";
import { toCsvFile } from "@trajnet/datasets";
import { InputError } from "@trajnet/preprocess";
import {
  assumptionsOf,
  countRows,
  countTraffic,
  describeEdit,
  formatSite,
  peakHourRows,
  renderReport,
  summarize,
  type TrafficCount,
  utdfRows,
  vehicleRows,
} from "@trajnet/traffic";
import type { CountFlags } from "../commands/count.js";
import { checkOutput, makeFolder, print, writeOutput } from "../files/output.js";
import { readDetectionFiles, readInput } from "../files/read.js";
import { readSite } from "../files/site.js";
import { withProgress } from "../terminal/progress.js";

export async function count(files: readonly string[], flags: CountFlags): Promise<void> {
  const site = flags.site === undefined ? undefined : await readSite(flags.site);
  const background = flags.background === undefined ? undefined : await readInput(flags.background);
  const { title = titleOf(files), intersectionId, fps = site?.fps } = flags;
  const outputs: Record<string, (result: TrafficCount) => string> = {
    "vehicles.csv": (result) => toCsvFile(vehicleRows(result)),
    "counts.csv": (result) => toCsvFile(countRows(result)),
    "peak-hours.csv": (result) => toCsvFile(peakHourRows(result)),
    "utdf.csv": (result) => toCsvFile(utdfRows(result, { intersectionId })),
    "site.json": (result) => formatSite(result.site),
    "report.html": (result) => renderReport(result, { title, background }),
  };
  const paths = Object.keys(outputs).map((name) => join(flags.out, name));

  const study = await withProgress((onProgress) => readDetectionFiles(files, { ...flags, fps }, { onProgress }));
  await makeFolder(flags.out);
  for (const path of paths) await checkOutput(path);
  await checkNothingIsLost(files, paths, flags);

  const { rows, space } = await study.survey();
  // Plain x and y that come with a picture are that picture's.
  const yAxis = flags.yAxis ?? site?.yAxis ?? (background && !space ? "down" : undefined);
  const result = await withProgress((onProgress) =>
    countTraffic(study, {
      ...flags,
      site,
      yAxis,
      outages: flags.outage,
      onProgress: (progress) => onProgress(progress.task === "counting" ? { ...progress, total: rows } : progress),
    }),
  );
  // All are made before any is written, so that a failure leaves no mix of two counts.
  const texts = Object.values(outputs).map((make) => make(result));
  for (const [i, path] of paths.entries()) await writeOutput(path, texts[i]);

  for (const edit of site ? result.site.edits : []) console.error(`Edit: ${describeEdit(edit)}`);
  for (const sentence of assumptionsOf(result)) console.error(sentence);
  await print(`${summarize(result)}\nReport: ${join(flags.out, "report.html")}\n`);
}

function titleOf(files: readonly string[]): string {
  if (files.length === 0 || files[0] === "-") return "";
  return basename(resolve(files[0])) + (files.length > 1 ? ` and ${files.length - 1} more` : "");
}

async function checkNothingIsLost(
  files: readonly string[],
  outputs: readonly string[],
  flags: CountFlags,
): Promise<void> {
  const input = files.find((file) => outputs.some((output) => resolve(output) === resolve(file)));
  if (input)
    throw new InputError(`${input} would be replaced by a result of that name. Choose another folder for --out.`);
  if (flags.site !== undefined) return;
  const path = join(flags.out, "site.json");
  const earlier = await readSite(path).catch(() => undefined);
  if (earlier?.edits.some(({ kind }) => kind !== "north")) {
    throw new InputError(`${path} holds edits that would be lost. Count with --site ${path}, or choose another --out.`);
  }
}
