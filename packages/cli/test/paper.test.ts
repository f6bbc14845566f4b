import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { shortenings, trainingFor } from "../src/paper/budget.js";
import { refusal } from "./labelled-tracks.js";
import { command, scratchFolder, trajnet } from "./trajnet.js";

const SMALL = "--datasets traffic --networks TrajNet-M --points 16 --only accuracy --epochs 20 --threads 1".split(" ");
const argsFor = (out, ...more) => ["paper", "--data", dataPath("paper"), "--out", out, ...SMALL, ...more];
const resultsIn = (out) => JSON.parse(readFileSync(join(out, "results.json"), "utf8"));

dataTest("a killed run resumes without training its finished folds again, and ends as an unbroken one", async () => {
  const [broken, unbroken] = [scratchFolder(), scratchFolder()];
  const options = ["--all-folds", "--seeds", "3"];
  const runs = join(broken, "runs");
  const finished = () =>
    readdirSync(runs)
      .filter((name) => /^\w+\.json$/.test(name))
      .map((name) => [name, statSync(join(runs, name)).mtimeMs]);
  const child = spawn(process.execPath, [...command, ...argsFor(broken, ...options)]);
  await vi.waitFor(() => expect(finished()).not.toEqual([]), { timeout: 30_000, interval: 5 });
  child.kill("SIGKILL");
  await once(child, "exit");
  const before = finished();
  expect(existsSync(join(broken, "results.json"))).toBe(false);

  for (const out of [broken, unbroken]) expect(trajnet(argsFor(out, ...options)).status).toBe(0);
  expect(finished()).toHaveLength(6);
  expect(finished()).toEqual(expect.arrayContaining(before));
  expect(resultsIn(broken).accuracy).toEqual(resultsIn(unbroken).accuracy);
  expect(resultsIn(broken).accuracy[0]).not.toHaveProperty("optimisticAccuracy");
});

dataTest("a short run says what it shortened, and puts the paper's value beside ours, each named optimistic", () => {
  const out = join(scratchFolder(), "<b>");
  const { stdout, stderr } = trajnet(argsFor(out, "--protocol", "paper"));
  const { stated, accuracy, dataSets, shortened } = resultsIn(out);
  const page = readFileSync(join(out, "index.html"), "utf8");
  expect(dataSets[0]).toMatchObject({ ...dataSets[0].paper, classes: 11, comparable: true });
  expect(accuracy).toMatchObject([{ network: "trajnet-m", epochs: 20, testedTracks: 150 }]);
  expect(stated).toContainEqual(
    expect.objectContaining({ points: 16, paperOptimistic: 100, accuracy: accuracy[0].accuracy }),
  );
  for (const text of [stderr, page, shortened.join()]) expect(text).toContain("Only the first fold");
  for (const text of [stdout, page])
    expect(text).toMatch(new RegExp(`optimistic +${accuracy[0].optimisticAccuracy.toFixed(2)}`));
  expect(page).toContain("/&#60;b&#62;");
});

test("--full is the paper's recipe, and shortens nothing", () => {
  const epochs = ["rnn", "lstm", "cnn", "trajnet-a"].map((network) => trainingFor(network, 1900, { full: true }));
  expect(epochs).toEqual([500, 500, 50, 400].map((epochs) => ({ recipe: "paper", epochs, batchSize: 100 })));
  expect(shortenings({ full: true })).toEqual([]);
});

test("an M that the paper does not use, or a folder without the data, gets one sentence", () => {
  const folder = scratchFolder();
  const paper = (...args) => trajnet(["paper", "--out", folder, "--data", folder, ...args]);
  expect(paper("--points", "16,20")).toMatchObject(refusal("Choose from 16, 32, 64, 128"));
  expect(paper()).toMatchObject(refusal("does not hold cross.mat"));
});
