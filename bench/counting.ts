import { stat } from "node:fs/promises";
import { detectionsToCsv, simulateDetections } from "@trajnet/datasets";
import { writeWholeFile } from "@trajnet/datasets/node";
import type { Detections } from "@trajnet/preprocess";
import { measureCommand, type Usage } from "./harness/command.js";
import { withScratch } from "./harness/scratch.js";
import { header, row } from "./harness/table.js";

const FPS = 10;
/** At this rate, a day holds a little over five million rows. */
const VEHICLES_PER_HOUR = 800;

/** `trajnet count` from a CSV file to the finished report, learning included, for a day and for a tenth of it. */
export async function run(): Promise<void> {
  header("simulated recording", "rows", "seconds", "CPU seconds", "peak memory", "report.html");
  await withScratch(async (pathOf) => {
    const tenth = await countFor(2.4, pathOf);
    const day = await countFor(24, pathOf);
    const [wall, cpu] = [day.seconds / tenth.seconds, day.cpuSeconds / tenth.cpuSeconds];
    console.log(
      `\nThe day takes ${wall.toFixed(1)} times as long as its tenth, and ${cpu.toFixed(1)} times the CPU time.`,
    );
  });
}

async function countFor(hours: number, pathOf: (name: string) => string): Promise<Usage> {
  const { rows, ...usage } = await countRecording(hours, pathOf);
  const { size } = await stat(pathOf("report.html"));
  const times = [usage.seconds, usage.cpuSeconds].map((seconds) => seconds.toFixed(1));
  const sizes = [`${usage.peakMegabytes.toFixed(0)} MB`, `${(size / 1e6).toFixed(1)} MB`];
  row(`${hours} hours`, rows.toLocaleString("en"), ...times, ...sizes);
  return usage;
}

/** Simulates a recording, and leaves what `trajnet count` makes of it in the scratch folder. */
export async function countRecording(
  hours: number,
  pathOf: (name: string) => string,
): Promise<Usage & { rows: number }> {
  const { batches, north } = simulateDetections({
    seconds: 3600 * hours,
    fps: FPS,
    vehiclesPerHour: VEHICLES_PER_HOUR,
  });
  let rows = 0;
  function* counted(): Generator<Detections> {
    for (const batch of batches) {
      rows += batch.id.length;
      yield batch;
    }
  }
  const path = pathOf("tracks.csv");
  await writeWholeFile(path, detectionsToCsv(counted()));
  const clock = ["--fps", `${FPS}`, "--start", "2025-06-03T00:00", "--time-zone", "America/Toronto"];
  const usage = await measureCommand(["count", path, ...clock, "--north", `${north}`, "--out", pathOf(".")]);
  return { ...usage, rows };
}
