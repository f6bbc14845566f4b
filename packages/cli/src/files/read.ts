import { readFile } from "node:fs/promises";
import type { ReadOptions, ReadReport, Study, TrackSet } from "@trajnet/datasets";
import { fileError, readDetections, readTracks } from "@trajnet/datasets/node";
import { InputError, type JobOptions } from "@trajnet/preprocess";
import { withProgress } from "../terminal/progress.js";
import type { ReadingFlags } from "./reading-options.js";

/** The reading options among a command's flags. */
export function readOptionsOf(flags: ReadingFlags): ReadOptions {
  const { columns, fps, dateOrder, decimal, encoding, consecutive, variable } = flags;
  return { columns, fps, dateOrder, decimal, encoding, consecutive, variable };
}

/** Reads tracks, and reports on standard error what was skipped. No files means standard input. */
export async function readTrackFiles(
  files: readonly string[],
  flags: ReadingFlags,
  job?: JobOptions,
): Promise<TrackSet> {
  const { labels, anchor } = flags;
  const trackSet = await withProgress((onProgress) =>
    readTracks(orStandardInput(files), { ...readOptionsOf(flags), labels, anchor, onProgress, ...job }),
  );
  warn(trackSet);
  return trackSet;
}

/** Surveys a study, and reports on standard error what was skipped. No files means standard input. */
export async function readDetectionFiles(
  files: readonly string[],
  flags: ReadingFlags,
  job?: JobOptions,
): Promise<Study> {
  const study = readDetections(orStandardInput(files), { ...readOptionsOf(flags), ...job });
  warn(await study.survey());
  return study;
}

/** The bytes of a model, a site or a picture. */
export function readInput(path: string): Promise<Uint8Array> {
  return readFile(path).catch((error) => Promise.reject(fileError(error, path, "read")));
}

function orStandardInput(files: readonly string[]): readonly string[] {
  if (files.length > 0) return files;
  if (process.stdin.isTTY) throw new InputError("Name a file or a folder of tracks, or pipe one in.");
  return ["-"];
}

function warn({ skipped, notes }: ReadReport): void {
  for (const { count, reason, first } of skipped) {
    const rows = count === 1 ? "1 row" : `${count.toLocaleString("en")} rows`;
    console.error(`Skipped ${rows} with ${reason} (${count === 1 ? "" : "first: "}${first}).`);
  }
  for (const note of notes) console.error(note);
}
