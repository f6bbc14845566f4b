import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { createFeed, detectionsToCsv, simulateDetections } from "@trajnet/datasets";
import { formatSite, learnSite, type Site, watchTraffic } from "@trajnet/traffic";
import { measureCommand, TRAJNET } from "./harness/command.js";
import { withScratch } from "./harness/scratch.js";
import { header, row } from "./harness/table.js";

/** About 20 vehicles in view. */
const BUSY = { fps: 30, vehiclesPerHour: 2400 };
const SECONDS = 3600;
const WOKEN_SECONDS = 900;
const START = "2025-06-03T00:00:00Z";
const TIMED_EVENTS = 100;

const quantiles = (values: number[], unit: string): string =>
  [0.5, 0.95, 1]
    .map((share) => `${values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(1)} ${unit}`)
    .join(" | ");

export async function run(): Promise<void> {
  const site = await learnSite(simulateDetections({ ...BUSY, seed: 2 }).batches, BUSY);
  const frames = csvFrames();
  const rows = frames.reduce((sum, frame) => sum + frame.split("\n").length - 1, 0);
  console.log(`A simulated hour at ${BUSY.fps} frames a second, with ${(rows / frames.length).toFixed(1)} in view.`);

  await withScratch(async (pathOf) => {
    const path = pathOf("site.json");
    await writeFile(path, formatSite(site));
    const watch = ["watch", "--site", path, "--start", START];

    header("CSV rows", "CPU seconds", "cameras a core");
    const speed = (name: string, cpu: number, seconds = SECONDS) =>
      row(name, cpu.toFixed(2), (seconds / cpu).toFixed(0));
    speed(
      "`trajnet watch`, as fast as it reads, with start-up",
      (await measureCommand(watch, [frames.join("")])).cpuSeconds,
    );
    const woken = await measureCommand(watch, oneByOne(frames.slice(0, BUSY.fps * WOKEN_SECONDS)));
    speed("`trajnet watch`, woken for each frame of 15 minutes, with start-up", woken.cpuSeconds, WOKEN_SECONDS);
    const { cpuSeconds, eventCounts, waits } = await frameByFrame(site, frames);
    speed("the library, one frame at a time", cpuSeconds);

    header("delay", "median", "95 %", "longest");
    row(
      "from writing the deciding row to reading its event",
      quantiles(await pipeDelays(watch, frames, eventCounts), "ms"),
    );
    row("from a vehicle's last row to its event, on the camera's clock", quantiles(waits.vehicle, "s"));
    row("from an alert's moment to its event, on the camera's clock", quantiles(waits.alert, "s"));
    row("from a bin's end to its event, on the camera's clock", quantiles(waits.bin, "s"));

    header("`trajnet watch`, at 2 frames a second and 300 vehicles an hour", "peak memory");
    const slow = { fps: 2, vehiclesPerHour: 300 };
    await writeFile(path, formatSite(await learnSite(simulateDetections({ ...slow, seconds: 7200 }).batches, slow)));
    for (const days of [1, 7]) {
      const input = detectionsToCsv(simulateDetections({ ...slow, seconds: 86_400 * days }).batches);
      row(days === 1 ? "a day" : "a week", `${(await measureCommand(watch, input)).peakMegabytes.toFixed(0)} MB`);
    }
  });
}

/** The header, and then the lines of each frame. */
function csvFrames(): string[] {
  const text = [...detectionsToCsv(simulateDetections({ ...BUSY, seconds: SECONDS }).batches)].join("");
  return text.match(/^(\w+),.*\n(?:\1,.*\n)*/gm) ?? [];
}

async function* oneByOne(frames: readonly string[]): AsyncGenerator<string> {
  for (const frame of frames) yield await sleep(1, frame);
}

async function frameByFrame(site: Site, frames: readonly string[]) {
  const watcher = await watchTraffic(site, { start: START });
  const feed = createFeed(BUSY);
  const before = process.cpuUsage();
  const events = frames.map((frame) => watcher.push(feed.message(frame)));
  const { user, system } = process.cpuUsage(before);

  const waits = { vehicle: [] as number[], alert: [] as number[], bin: [] as number[] };
  const lastSeen = new Map<string, number>();
  frames.forEach((frame, i) => {
    const now = Number.parseInt(frame, 10) / BUSY.fps;
    for (const line of frame.split("\n")) lastSeen.set(line.split(",")[1], now);
    const since = (stamp: string) => now - (Date.parse(stamp) - Date.parse(START)) / 1000;
    for (const event of events[i]) {
      if (event.type !== "vehicle") waits[event.type].push(since(event.type === "bin" ? event.end : event.time));
      else if (event.movement)
        waits.vehicle.push(now - Math.max(...event.track_ids.map((id) => lastSeen.get(id) ?? 0)));
    }
  });
  return { cpuSeconds: (user + system) / 1e6, eventCounts: events.map(({ length }) => length), waits };
}

/** Writes each frame that is known to bring events by itself, to an idle command, and times the answer. */
async function pipeDelays(
  watch: string[],
  frames: readonly string[],
  eventCounts: readonly number[],
): Promise<number[]> {
  const child = spawn(process.execPath, [TRAJNET, ...watch], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const delays: number[] = [];
  for (let from = 0, i = 0; i < frames.length && delays.length <= TIMED_EVENTS; i++) {
    if (eventCounts[i] === 0) continue;
    await new Promise((written) => child.stdin.write(frames.slice(from, i).join(""), written));
    await sleep(50);
    const began = performance.now();
    child.stdin.write(frames[i]);
    for (let event = 0; event < eventCounts[i]; event++) await lines.next();
    delays.push(performance.now() - began);
    from = i + 1;
  }
  child.stdin.end();
  await once(child, "close");
  // The first holds the command's start-up.
  return delays.slice(1);
}
