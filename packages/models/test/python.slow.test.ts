import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { simulateTracks } from "@trajnet/datasets";
import { trainClassifier } from "@trajnet/engine";
import { toOnnx } from "@trajnet/engine/onnx";
import { fromPoints } from "@trajnet/preprocess";
import { expect } from "vitest";
import { scratchFolder } from "../../cli/test/trajnet.js";
import { testNeeding } from "../../preprocess/test/shared-data.js";
import { largestDifference } from "./samples.js";

const python = process.env.TRAJNET_PYTHON;
const page = readFileSync(new URL("../../../docs/export.md", import.meta.url), "utf8");
const script = `${[...page.matchAll(/```python\n(.*?)```/gs)].map(([, code]) => code).join("\n")}
import onnx, sys
onnx.checker.check_model("site.onnx", full_check=True)
print(json.dumps([classify(track) for track in json.load(sys.stdin)]))`;

const AWKWARD = [
  [[500, 400]],
  [
    [0, 0],
    [900, 700],
  ],
  [
    [10, 10],
    [10, 10],
    [600, 300],
    [700, 900],
    [700, 900],
  ],
];
const pairsOf = ({ xy }) => Array.from({ length: xy.length / 2 }, (_, i) => [xy[2 * i], xy[2 * i + 1]]);

for (const options of [
  {},
  { network: "trajnet-m", scale: "track" },
  { network: "trajnet-f", recipe: "paper", points: 9 },
]) {
  testNeeding("Python with ONNX Runtime", python !== undefined)(
    `the docs' Python gives the engine's answers for raw tracks, with ${JSON.stringify(options)}`,
    async () => {
      const classifier = await trainClassifier(simulateTracks({ tracks: 200, seed: 1 }), { ...options, epochs: 20 });
      const cwd = scratchFolder();
      writeFileSync(join(cwd, "site.onnx"), toOnnx(classifier.model));
      const tracks = [...simulateTracks({ tracks: 100, seed: 2 }), ...AWKWARD.map((points) => fromPoints(points))];
      const input = JSON.stringify(tracks.map(pairsOf));
      const answers = JSON.parse(execFileSync(python, ["-c", script], { cwd, input, encoding: "utf8" }));
      const expected = classifier.classifyAll(tracks);
      const confidences = [answers.map(([, confidence]) => confidence), expected.map(({ confidence }) => confidence)];
      expect(largestDifference(...confidences)).toBeLessThan(2e-3);
      const isClear = (_, i) => expected[i].confidence > 0.51;
      expect(answers.filter(isClear).map(([label]) => label)).toEqual(
        expected.filter(isClear).map(({ label }) => label),
      );
    },
  );
}
