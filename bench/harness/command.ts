import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";

export const TRAJNET = fileURLToPath(new URL("../../packages/cli/bin/trajnet.js", import.meta.url));

const REPORT_USAGE = `import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface Usage {
  readonly seconds: number;
  /** Of all its threads. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

/** Runs the built command to its end, start-up included, and throws its output away. */
export async function measureCommand(
  args: readonly string[],
  input: Iterable<string> | AsyncIterable<string> = [],
): Promise<Usage> {
  const began = performance.now();
  const probe = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const child = spawn(process.execPath, ["--import", probe, TRAJNET, ...args], {
    stdio: ["pipe", "ignore", "pipe", "pipe"],
  });
  const [stdin, , stderr, report] = child.stdio;
  if (!stdin || !stderr || !(report instanceof Readable)) throw new Error("The command has no pipes.");
  const [[status], messages, usage] = await Promise.all([
    once(child, "close"),
    text(stderr),
    text(report),
    pipeline(input, stdin),
  ]);
  if (status !== 0) throw new Error(`trajnet ${args[0]} failed: ${messages}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return {
    seconds: (performance.now() - began) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMegabytes: (1024 * maxRSS) / 1e6,
  };
}
