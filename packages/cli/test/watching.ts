import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { detectionsToCsv } from "@trajnet/datasets";
import { formatSite } from "@trajnet/traffic";
import { onTestFinished } from "vitest";
import { batches, site } from "../../traffic/test/short-study.js";
import { command, scratchFolder } from "./trajnet.js";

export const START = ["--start", "2025-06-03T07:00"];
export const csv = [...detectionsToCsv(batches)].join("");
export { site };

/** A folder that holds the study's site under each camera's name. */
export function sitesFolder(...cameras) {
  const folder = scratchFolder();
  for (const camera of cameras) writeFileSync(join(folder, `${camera}.json`), formatSite(site));
  return folder;
}

export const eventsIn = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Starts a program that is killed when the test ends. `output` grows as it prints, and `ended` gives its exit code. */
export function started(program, args, options = {}) {
  const child = spawn(program, args, options);
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => code);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, output, ended };
}

export const startTrajnet = (args, options) => started(process.execPath, [...command, ...args], options);
