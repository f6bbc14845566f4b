import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { dataPath, testNeeding } from "../../preprocess/test/shared-data.js";
import { folderWith } from "./files.js";

const executablePath = execSync("command -v chromium || true", { encoding: "utf8" }).trim();
const browserTest = testNeeding("Chromium and TRAJNET_DATA", executablePath !== "" && process.env.TRAJNET_DATA);

browserTest("files chosen in a browser are read there, in each format that needs a library", async () => {
  const entry = fileURLToPath(new URL("../src/index.ts", import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: "datasets" });
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent('<input type="file" multiple>');
  await page.addScriptTag({ content: outputFiles[0].text });
  const count = async (paths) => {
    await page.setInputFiles("input", paths);
    return page.evaluate(
      "datasets.readTracks(document.querySelector('input').files).then((set) => set.tracks.length, String)",
    );
  };

  expect(await count(dataPath("real/pendigits/test.csv.gz"))).toBe(3498);
  expect(await count(dataPath("paper/CASIA_tjc.mat"))).toBe(1500);
  expect(await count(dataPath("real/sumo/cross_fcd_output.xml"))).toBe(52);
  expect(await count(dataPath("real/opentrafficcam/Testvideo_Cars-Truck_FR20_2020-01-01_00-00-00.ottrk"))).toBe(14);
  const folder = folderWith({ "cut.csv.gz": gzipSync("id,x,y\n1,2,3\n").subarray(0, 20) });
  expect(await count(`${folder}/cut.csv.gz`)).toMatch(/cut off or damaged/);
});
