// How long `report.html` takes to open from disk in Chromium, for a day and for a tenth of it.
import { stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { countRecording } from "./counting.js";
import { launchChromium } from "./harness/chromium.js";
import { withScratch } from "./harness/scratch.js";
import { header, row } from "./harness/table.js";

const LOADS = 7;
const VIEWPORT = { width: 1440, height: 900 };

/**
 * Runs in the page, ahead of its own script. `settled()` gives the time at which three frames in a row began to come
 * within 50 ms of each other, the usual bound of a long task. A canvas is painted after the script that draws on it, so
 * the end of that script would be too early.
 */
const PROBE = `
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
  globalThis.settled = async () => {
    const frames = [await frame()];
    for (let calm = 0; calm < 3; calm = frames.at(-1) - frames.at(-2) < 50 ? calm + 1 : 0) frames.push(await frame());
    return frames.at(-4);
  };
  globalThis.loaded = new Promise((resolve) => addEventListener("load", resolve)).then(settled);
  globalThis.painted = new Promise((resolve) =>
    new PerformanceObserver((list) => {
      for (const { startTime } of list.getEntriesByName("first-contentful-paint")) resolve(startTime);
    }).observe({ type: "paint" }),
  );`;

const timeOf = (action: string): string =>
  `(async (began) => (${action}, (await settled()) - began))(performance.now())`;

export async function run(): Promise<void> {
  const browser = await launchChromium();
  try {
    console.log(`Chromium ${browser.version()}`);
    header(
      "simulated recording",
      "report.html",
      "first paint",
      "drawn and responsive",
      "a click on the total",
      "a jump to the editor",
    );
    for (const hours of [2.4, 24]) {
      await withScratch(async (pathOf) => {
        await countRecording(hours, pathOf);
        const path = pathOf("report.html");
        const loads: number[][] = [];
        for (let i = 0; i < LOADS; i++) loads.push(await timeLoad(browser, path));
        const medians = loads[0].map((_, i) => loads.map((times) => times[i]).sort((a, b) => a - b)[LOADS >> 1]);
        const size = `${((await stat(path)).size / 1e6).toFixed(1)} MB`;
        row(`${hours} hours`, size, ...medians.map((milliseconds) => `${milliseconds.toFixed(0)} ms`));
      });
    }
  } finally {
    await browser.close();
  }
}

/** The table's times in milliseconds, in a new context, which has nothing cached. */
async function timeLoad(browser: Browser, path: string): Promise<number[]> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(PROBE);
  await page.goto(pathToFileURL(path).href);
  const responsive = await page.evaluate<number>("loaded");
  const firstPaint = await page.evaluate<number>("painted");
  const click = await page.evaluate<number>(timeOf(`document.querySelector(".tiles button").click()`));
  await page.evaluate(timeOf(`document.querySelector("dialog[open]").close()`));
  const jump = await page.evaluate<number>(timeOf(`document.querySelector("#editor").scrollIntoView()`));
  await page.close();
  // A frame reaches the screen a little after the page has finished with it.
  return [firstPaint, Math.max(firstPaint, responsive), click, jump];
}
