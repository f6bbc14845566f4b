// The engine beside onnxruntime-web and tfjs's wasm backend, in Chromium, on one thread. Times are for one track.
import { copyFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launchChromium, serveFolder } from "./harness/chromium.js";
import { withScratch } from "./harness/scratch.js";

const PEER_FILES = [
  "onnxruntime-web/ort-wasm-simd-threaded.wasm",
  "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
];

export async function run(): Promise<void> {
  await withScratch(async (pathOf) => {
    const entryPoints = [fileURLToPath(new URL("browser/page.ts", import.meta.url))];
    await build({ entryPoints, outfile: pathOf("page.js"), bundle: true, format: "esm", logLevel: "error" });
    await writeFile(pathOf("index.html"), "<!doctype html>");
    const { resolve } = createRequire(import.meta.url);
    for (const file of PEER_FILES) await copyFile(resolve(file), pathOf(basename(file)));

    const [server, browser] = await Promise.all([serveFolder(pathOf("")), launchChromium()]);
    try {
      console.log(`Chromium ${browser.version()}`);
      const page = await browser.newPage();
      await page.exposeFunction("report", console.log);
      await page.goto(server.resolvedUrls?.local[0] as string);
      await page.evaluate('console.log = report, import("/page.js").then(({ run }) => run())');
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
  });
}
