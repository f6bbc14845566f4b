import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { refusal, writeTracks } from "./labelled-tracks.js";
import { command, scratchFolder, trajnet } from "./trajnet.js";

const folder = mkdtempSync(join(tmpdir(), "trajnet-"));
const labelled = writeTracks(folder, "labelled.csv");
const model = join(folder, "site.model");
const rowsOf = (csv) =>
  csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));

beforeAll(() => expect(trajnet(["train", labelled, "-o", model, "--epochs", "60"]).status).toBe(0));
afterAll(() => rmSync(folder, { recursive: true }));

test("a trained model labels unseen tracks from standard input, under their own ids, and says nothing else", () => {
  const input = readFileSync(writeTracks(folder, "new.csv", { tracks: 6, seed: 2, noise: 1, labelOf: () => "" }));
  const { status, stdout, stderr } = trajnet(["classify", "--model", model], { input });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const [header, ...rows] = rowsOf(stdout);
  expect(header).toEqual(["id", "label", "confidence", "novelty"]);
  expect(rows.map(([id, label]) => `${id} ${label}`)).toEqual([
    "0 east",
    "1 north",
    "2 west",
    "3 east",
    "4 north",
    "5 west",
  ]);
  expect(rows.filter(([, , confidence, novelty]) => confidence > 0.5 && novelty < 1)).toHaveLength(6);
});

test("a file that is unlike the training data is classified, with a warning", () => {
  const { status, stdout, stderr } = trajnet([
    "classify",
    writeTracks(folder, "other.csv", { noise: 300 }),
    "-m",
    model,
  ]);
  expect(status).toBe(0);
  expect(rowsOf(stdout)).toHaveLength(61);
  expect(stderr).toContain("60 of 60 tracks are unlike the training data");
});

test("the same seed writes the same file", () => {
  const again = join(folder, "again.model");
  trajnet(["train", labelled, "-o", again, "--epochs", "60", "--seed", "1"]);
  expect(readFileSync(again).equals(readFileSync(model))).toBe(true);
});

test.each([
  ["no labels", "id,x,y\n1,0,0\n1,0,1\n2,1,1\n", "bad.csv have no labels"],
  ["a single class", "id,x,y,label\n1,0,0,a\n1,0,1,a\n2,1,1,a\n", 'Every track has the label "a"'],
  ["a coordinate that is not finite", "id,x,y,label\n1,0,0,a\n1,1e999,0,a\n2,1,1,b\n", "bad.csv, line 3"],
])("training on %s gets one sentence", (_, csv, message) => {
  const bad = join(folder, "bad.csv");
  writeFileSync(bad, csv);
  expect(trajnet(["train", bad, "-o", join(folder, "never.model")])).toMatchObject(refusal(message));
  expect(readdirSync(folder)).not.toContain("never.model");
});

test("a model never replaces its own training data", () => {
  expect(trajnet(["train", labelled, "-o", `${folder}/./labelled.csv`])).toMatchObject(refusal("is one of the inputs"));
});

test.each([
  ["cut off", (bytes) => bytes.subarray(0, -100), "cut off"],
  ["altered", (bytes) => bytes.with(-100, bytes.at(-100) ^ 1), "altered"],
  ["of another kind", () => readFileSync(labelled), "not a TrajNet model"],
])("a model file that is %s gets one sentence that names it", (_, damage, message) => {
  const bad = join(folder, "bad.model");
  writeFileSync(bad, damage(readFileSync(model)));
  const result = trajnet(["classify", labelled, "--model", bad]);
  expect(result).toMatchObject(refusal(message));
  expect(result.stderr).toContain("bad.model");
});

test.each(["SIGINT", "SIGKILL"])(
  "%s during training leaves the earlier model whole, and no other file",
  async (signal) => {
    const own = scratchFolder();
    const output = join(own, "site.model");
    writeFileSync(output, readFileSync(model));
    const child = spawn(process.execPath, [...command, "train", "-o", output, "--epochs", "1000000"]);
    // The note on the row with no position is the last thing before training.
    child.stdin.end(`${readFileSync(labelled)}99,,,east\n`);
    await once(child.stderr, "data");
    await sleep(200);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(readdirSync(own)).toEqual(["site.model"]);
    expect(readFileSync(output).equals(readFileSync(model))).toBe(true);
  },
);
