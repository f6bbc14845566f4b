import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { countParameters } from "../src/paper/parameters.js";
import { scratchFolder, trajnet } from "./trajnet.js";

function paper(options) {
  const out = scratchFolder();
  const { status, stderr } = trajnet(["paper", "--data", dataPath("paper"), "--out", out, ...options.split(" ")]);
  expect(status, stderr).toBe(0);
  return {
    ...JSON.parse(readFileSync(join(out, "results.json"), "utf8")),
    page: readFileSync(join(out, "index.html"), "utf8"),
  };
}

test("Table 3 is the paper's to the thousand, but for cuDNN's second bias in the LSTM", async () => {
  const rows = (await countParameters({})).filter(({ network }) => network !== "trajnet-d");
  const secondBias = 3 * 4 * 128;
  const apart = ({ network, parameters, paperThousands }) =>
    parameters + (network === "lstm" ? secondBias : 0) - 1000 * paperThousands;
  expect(rows).toHaveLength(24);
  expect(rows.filter((row) => !(Math.abs(apart(row)) < 1000))).toEqual([]);
});

dataTest("one run of the paper's recipe and protocol on TRAFFIC is within 1 of its 99.67", () => {
  const { accuracy } = paper(
    "--datasets traffic --networks trajnet-a --points 16 --only accuracy --full --protocol paper --seeds 1",
  );
  expect(accuracy).toMatchObject([{ recipe: "paper", epochs: 400, testedTracks: 300 }]);
  expect(accuracy[0].optimisticAccuracy).toBeGreaterThan(98.66);
});

dataTest("a baseline is scored and timed beside a TrajNet, and CROSS is marked as not comparable", () => {
  const { accuracy, timing, dataSets, page } = paper("--datasets cross --networks trajnet-a,rnn --points 16");
  expect(accuracy.map((row) => [row.network, row.backend, row.accuracy > 90])).toEqual([
    ["trajnet-a", "engine", true],
    ["rnn", "tfjs-wasm", true],
  ]);
  expect(timing.map((row) => [row.network, row.backend, row.paper, row.seconds > 0])).toEqual([
    ["trajnet-a", "engine", 0.865, true],
    ["trajnet-a", "tfjs-wasm", 0.865, true],
    ["rnn", "tfjs-wasm", 2.142, true],
  ]);
  expect(dataSets).toMatchObject([{ comparable: false, folds: 5 }]);
  expect(page).toContain("Not comparable with the paper");
});
