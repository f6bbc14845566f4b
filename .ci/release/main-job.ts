import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { run, typeErrors } from "./run.js";

/** Compiles consumer.ts strictly and runs it both ways, with each package imported under `prefix`. */
export async function expectLibraryWorks(project, prefix, compilerFlags = []) {
  const source = readFileSync(new URL("consumer.ts", import.meta.url), "utf8").replaceAll("@trajnet/", prefix);
  for (const file of ["consumer.mts", "consumer.cts"]) writeFileSync(join(project, file), source);
  expect(await typeErrors(project, ["consumer.mts", "consumer.cts", ...compilerFlags])).toEqual([]);

  for (const file of ["consumer.mjs", "consumer.cjs"]) {
    const results = JSON.parse(await run("node", [file], { cwd: project }));
    for (const place of ["engine", "worker", "tfjs"]) expect(results[place]).toBeGreaterThan(90);
    expect(results.onnxBytes).toBeGreaterThan(100_000);
    expect(results.countedShare).toBeCloseTo(1, 0.5);
    expect(results).toMatchObject({ gpxTracks: 1, refusesOtherFiles: true, report: "<!doctype html>" });
  }
}

export async function expectCommandWorks(project) {
  const trajnet = (line) => run(join(project, "node_modules/.bin/trajnet"), line.split(" "), { cwd: project });
  await trajnet("simulate --tracks 300 -o labelled.csv");
  await trajnet("simulate --tracks 100 --seed 2 -o unseen.csv");
  expect(
    JSON.parse(await trajnet("evaluate labelled.csv --test unseen.csv --epochs 30 --json")).accuracy,
  ).toBeGreaterThan(90);

  await trajnet("train labelled.csv --epochs 10 -o command.model");
  for (const backend of ["engine", "tfjs-wasm"]) {
    const labels = await trajnet(`classify unseen.csv --model command.model --backend ${backend}`);
    expect(labels).toMatch(/^id,label,confidence,novelty\r?\n(\w+,[NESW]B[LTR],[\d.]+,[\d.]+\r?\n){100}$/);
  }
  await expect(trajnet("inspect absent.csv")).rejects.toThrow(/\nabsent\.csv .*\.\n/);

  await trajnet("simulate --minutes 15 -o camera.csv");
  await trajnet("count camera.csv --fps 10 --north 311 --out counted");
  expect(readFileSync(join(project, "counted/counts.csv"), "utf8")).toContain("NBT");
  expect(readFileSync(join(project, "counted/report.html"), "utf8")).toContain("NBT");
}
