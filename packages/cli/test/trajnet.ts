import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Node's arguments for the built command or, with TRAJNET_FROM_SOURCE set, for its source with no build. */
export const command = process.env.TRAJNET_FROM_SOURCE
  ? ["--import", "tsx", path("../src/main.ts")]
  : [path("../bin/trajnet.js")];

/** Runs the command to its end, and gives its `status`, `stdout` and `stderr`. */
export const trajnet = (args, options = {}) =>
  spawnSync(process.execPath, [...command, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, ...options });

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "trajnet-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
