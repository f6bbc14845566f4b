import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { dataFile } from "./harness/samples.js";
import { withScratch } from "./harness/scratch.js";
import { header, row } from "./harness/table.js";
import type { Cost } from "./reading/read-once.js";

const READ_ONCE = fileURLToPath(new URL("reading/read-once.ts", import.meta.url));
const WRITE_SAMPLES = fileURLToPath(new URL("reading/write-samples.ts", import.meta.url));

/** Linux counts a parent's memory toward its child's peak, so this process leaves even the writing to a child. */
function inChild<Result>(script: string, ...args: string[]): Result {
  return JSON.parse(execFileSync(process.execPath, ["--import", "tsx", script, ...args], { encoding: "utf8" }));
}

export async function run(): Promise<void> {
  await withScratch(async (pathOf) => {
    const folder = pathOf("");
    const { small, large, formats } = inChild<{ small: string; large: string; formats: Record<string, string> }>(
      WRITE_SAMPLES,
      folder,
    );
    header("a tracker's CSV, by", "500,000 rows, s", "5 million rows, s", "ratio", "ratio of CPU time", "peak MB");
    for (const reader of ["readTracks", "readDetections", "createFeed"]) {
      const [less, more] = [small, large].map((path) => inChild<Cost>(READ_ONCE, reader, path));
      const ratios = [more.seconds / less.seconds, more.cpuSeconds / less.cpuSeconds].map((ratio) => ratio.toFixed(1));
      row(reader, less.seconds.toFixed(2), more.seconds.toFixed(2), ...ratios, more.peakMegabytes.toFixed(0));
    }

    const vmt = dataFile("paper/CASIA_tjc.mat", "the MAT reader");
    if (vmt) formats["MAT (VMT)"] = vmt;
    header("readTracks, from a cold start", "rows", "s", "CPU s", "thousand rows a second", "peak MB");
    for (const [format, path] of Object.entries(formats)) {
      const { rows, seconds, cpuSeconds, peakMegabytes } = inChild<Cost>(READ_ONCE, "readTracks", path);
      row(
        format,
        rows.toLocaleString("en"),
        seconds.toFixed(2),
        cpuSeconds.toFixed(2),
        (rows / seconds / 1000).toFixed(0),
        peakMegabytes.toFixed(0),
      );
    }
  });
}
