import { extname } from "node:path";
import { summarizeTracks, type TrackSummary } from "@trajnet/datasets";
import { describeSpace, InputError, tracksToSvg } from "@trajnet/preprocess";
import { checkOutput, print, writeOutput } from "../files/output.js";
import { readTrackFiles } from "../files/read.js";
import type { ReadingFlags } from "../files/reading-options.js";
import { printable } from "../terminal/table.js";

interface InspectFlags extends ReadingFlags {
  readonly json?: boolean;
  readonly plot?: string;
}

const MOST_LABELS_SHOWN = 30;

export async function inspect(files: string[], flags: InspectFlags): Promise<void> {
  const { plot } = flags;
  if (plot !== undefined) {
    // With its own name left out, --plot would take a track file's, and overwrite it.
    if (!/^(\.svg)?$/i.test(extname(plot))) throw new InputError(`The plot is SVG, so ${plot} should end in .svg.`);
    await checkOutput(plot);
  }
  const trackSet = await readTrackFiles(files, flags);
  const summary = summarizeTracks(trackSet);
  await print(flags.json ? `${JSON.stringify(summary, null, 2)}\n` : describe(summary));
  if (plot !== undefined) await writeOutput(plot, tracksToSvg(trackSet.tracks));
}

const count = (value: number): string => value.toLocaleString("en");
const rounded = (value: number): number => Number(value.toFixed(3));

function describe(summary: TrackSummary): string {
  const { format, files, columns, tracks, points, pointsPerTrack, skippedRows, extent } = summary;
  const [minX, minY, maxX, maxY] = extent.map(rounded);
  const lines = {
    Format: files > 1 ? `${format}, ${count(files)} files` : format,
    Columns: Object.entries(columns)
      .map(([key, column]) => `${key}=${column}`)
      .join(", "),
    Coordinates: describeCoordinates(summary),
    Extent: `x ${minX} to ${maxX}, y ${minY} to ${maxY}`,
    Time: describeTime(summary),
    Tracks: count(tracks),
    Points: `${count(points)} (${count(pointsPerTrack.least)} to ${count(pointsPerTrack.most)} a track, median ${count(pointsPerTrack.median)})`,
    Labels: describeLabels(summary),
    "Skipped rows": count(skippedRows),
  };
  return Object.entries(lines)
    .map(([name, value]) => `${name.padEnd(14)}${printable(value)}\n`)
    .join("");
}

function describeCoordinates({ space }: TrackSummary): string {
  if (space === undefined) return "plain x and y, with no known unit or direction";
  if (space.kind !== "geographic") return describeSpace(space);
  return `${describeSpace(space)}, as metres east and north of ${space.origin.join(", ")} (y up)`;
}

function describeTime({ time, clock, fps, columns }: TrackSummary): string {
  if (time === undefined) return columns.frame ? "frames; --fps gives seconds" : "none; points are in the file's order";
  const rate = fps === undefined || columns.time ? "" : `, at ${rounded(fps)} frames a second`;
  if (clock === "relative") return `${time.map(rounded).join(" to ")} seconds${rate}`;
  const moments = time.map((seconds) =>
    new Date(Math.round(seconds * 1000))
      .toJSON()
      ?.replace("T", " ")
      .replace(/(\.000)?Z/, ""),
  );
  return `${moments.join(" to ")} ${clock === "utc" ? "UTC" : "local time"}${rate}`;
}

function describeLabels({ labels, unlabelled }: TrackSummary): string {
  const all = Object.entries(labels);
  if (all.length === 0) return "none";
  const shown = all.slice(0, MOST_LABELS_SHOWN).map(([label, tracks]) => `${label} (${count(tracks)})`);
  if (all.length > shown.length) shown.push("…");
  return `${count(all.length)}: ${shown.join(", ")}${unlabelled > 0 ? `; ${count(unlabelled)} tracks have none` : ""}`;
}
