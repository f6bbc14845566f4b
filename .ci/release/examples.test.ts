// Runs every example as its header says, against the installed tarballs.
import { cpSync, mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { dataPath, dataTest } from "../../packages/preprocess/test/shared-data.js";
import { run } from "./run.js";

const { project } = inject("release");

function example(file, ...args) {
  const folder = mkdtempSync(join(project, "example-"));
  cpSync("examples", join(folder, "examples"), { recursive: true });
  return run("tsx", [`examples/${file}`, ...args], { cwd: folder, project });
}

const percentages = (text) => [...text.matchAll(/([\d.]+) %/g)].map(([, figure]) => Number(figure));

/** Beyond ending well, what these examples must show. */
const CHECKS = {
  "embed-in-a-service.ts": (output) => expect(output).toMatch(/unseen (\w+) track.*"label":"\1"/),
  "handwriting.ts": (output) => expect(percentages(output)[0]).toBeGreaterThan(90),
  "people.ts": (output) => {
    const [blindToOrder, directed] = percentages(output);
    expect(blindToOrder).toBeLessThan(70);
    expect(directed).toBeGreaterThan(95);
  },
};

test.each(readdirSync("examples").filter((file) => file.endsWith(".ts")))("examples/%s runs", async (file) => {
  const output = await example(file);
  expect(output).not.toBe("");
  CHECKS[file]?.(output);
});

dataTest("the handwriting example reads real pen digits", async () => {
  const files = ["train", "test"].map((part) => dataPath(`real/pendigits/${part}.csv.gz`));
  expect(percentages(await example("handwriting.ts", ...files))[0]).toBeGreaterThan(96);
});

dataTest("the people example classifies real walks", async () => {
  expect(percentages(await example("people.ts", dataPath("paper/labomni.mat")))[1]).toBeGreaterThan(88);
});
