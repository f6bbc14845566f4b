import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { testNeeding } from "../../preprocess/test/shared-data.js";
import { countTraffic, layoutOf, parseSite, renderReport } from "../src/index.js";
import { batches, site } from "./short-study.js";

const executablePath = execSync("command -v chromium || true", { encoding: "utf8" }).trim();
const browserTest = testNeeding("Chromium", executablePath !== "");
const browser = executablePath && (await chromium.launch({ executablePath }));
const folder = mkdtempSync(join(tmpdir(), "trajnet-"));
afterAll(async () => {
  await browser?.close?.();
  rmSync(folder, { recursive: true });
});

const clock = { start: "2025-06-03T07:00", end: "08:30", outages: ["08:00/08:20"] };
const count = await countTraffic(batches, { site, ...clock });
const keyOf = (name) => layoutOf(site).movements.find((movement) => movement.name === name).key;

/** Opens a report with the network off. The test fails if the page throws, or asks for anything but itself. */
async function open(text) {
  const path = join(folder, "report.html");
  writeFileSync(path, text);
  const page = await browser.newPage({ offline: true, viewport: { width: 1300, height: 1000 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(blob:|data:|file:.*report\.html$)/.test(request.url()) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`file://${path}`);
  await page.waitForSelector("#save");
  return page;
}

const inkedPixels = (page, selector) =>
  page.$eval(selector, (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((sum, value, i) => sum + Number(i % 4 === 3 && value > 0), 0);
  });

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  expect(download.suggestedFilename()).toBe("site.json");
  return parseSite(readFileSync(await download.path(), "utf8"));
}

browserTest("every number on the page opens exactly that many tracks", async () => {
  const mixed = await countTraffic(batches, { site, ...clock, classes: { truck: "bicycle", bus: "pedestrian" } });
  const page = await open(renderReport(mixed));
  const pairs = await page.$$eval("main [data-pick]:is(button, .flow, tspan)", (elements) =>
    elements
      .filter((element) => !element.closest(".legend"))
      .map((element) => {
        element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        const shown = (element.querySelector(".volume") ?? element).textContent;
        return [`${shown} track`, document.querySelector("dialog h2").textContent.match(/^\S+ track/)[0]];
      }),
  );
  expect(pairs.length).toBeGreaterThan(100);
  expect(pairs.map(([, opened]) => opened)).toEqual(pairs.map(([shown]) => shown));
});

browserTest("a click draws and lists the tracks behind a number", async () => {
  const page = await open(renderReport(count));
  expect(await inkedPixels(page, "#all-tracks canvas")).toBeGreaterThan(10_000);
  await page.click("#flows .flow:has-text('NBT') text");
  const ids = count.vehicles.filter(({ movement }) => movement === "NBT").map(({ trackIds }) => trackIds.join(" "));
  expect(await page.locator("dialog td:nth-child(4)").allTextContents()).toEqual(ids);
  expect(await inkedPixels(page, "dialog canvas")).toBeGreaterThan(1000);
  await page.hover("dialog tbody tr");
  expect(await page.locator("dialog .singled-out path").count()).toBe(1);
  await page.keyboard.press("Escape");
  expect(await page.isVisible("dialog")).toBe(false);
});

browserTest(
  "each alert is drawn over the usual paths, an outage says no data, and print leaves the editor out",
  async () => {
    const page = await open(renderReport(count));
    expect(count.alerts.length).toBeGreaterThan(2);
    expect(await page.locator("#alerts .map:has(use[href='#usual']) .alert path").count()).toBe(count.alerts.length);
    expect(await page.locator("#usual path").count()).toBeGreaterThanOrEqual(site.routes.length);
    expect(await page.textContent(".no-data td")).toBe("No data: Tue 3 Jun 2025, 08:00–08:15");
    await page.setViewportSize({ width: 688, height: 1000 });
    await page.emulateMedia({ media: "print" });
    expect(await page.isVisible("#editor")).toBe(false);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(688);
  },
);

browserTest("the editor saves a site whose edits the next count applies and lists", async () => {
  const page = await open(renderReport(await countTraffic(batches, { site: { ...site, edits: [] } })));
  const field = (name, kind) => `tr[data-movement='${keyOf(name)}'] [name=${kind}]`;
  const map = page.locator("#editor .drawing");
  const { width, height } = await map.boundingBox();
  const clickAt = (x, y) => map.click({ position: { x: x * width, y: y * height } });

  await page.click("text=Point to north");
  await clickAt(0.02, 0.02);
  expect(Number(await page.inputValue("#north"))).toBeGreaterThan(270);
  await page.fill("#north", String(site.edits[0].degrees));
  expect(await page.getAttribute(field("NBT", "rename"), "placeholder")).toBe("NBT");
  await page.fill(field("NBT", "rename"), "SBT");
  expect(await page.$eval(field("NBT", "rename"), (input) => input.validationMessage)).toMatch(/has this name/);
  await page.fill(field("NBT", "rename"), "");
  await page.type(field("NBT", "rename"), "To town");
  await page.selectOption(field("NBR", "merge"), keyOf("NBT"));
  await page.check(field("SBT", "ignore"));
  await page.check(field("EBT", "forbid"));
  await page.click("text=Exclude an area");
  for (const corner of [
    [0.01, 0.02],
    [0.1, 0.02],
    [0.01, 0.15],
    [0.01, 0.02],
  ])
    await clickAt(...corner);
  const mark = await page.locator("#editor [data-leg=A] circle").boundingBox();
  await page.mouse.move(mark.x + 10, mark.y + 10);
  await page.mouse.down();
  await page.mouse.move(mark.x + 14, mark.y + 12, { steps: 3 });
  await page.mouse.up();
  await page.click("text=Add a leg");
  await clickAt(0.5, 0.97);
  await page.check("tr[data-movement='E-A'] [name=ignore]");
  expect((await save(page)).edits.slice(-2)).toMatchObject([{ kind: "leg", leg: "E" }, { movement: "E-A" }]);
  await page.click("#edits li:has-text('Leg E') button");

  const saved = await save(page);
  expect(saved.edits.map(({ kind }) => kind)).toEqual([
    "north",
    "rename",
    "merge",
    "ignore",
    "forbid",
    "exclude",
    "leg",
  ]);
  expect({ ...saved, edits: [] }).toEqual({ ...site, edits: [] });
  const moved = saved.edits.at(-1).at.map((value, axis) => Math.abs(value - site.legs[0].at[axis]));
  expect(Math.max(...moved)).toBeLessThan(40);

  const recount = await countTraffic(batches, { site: saved });
  const total = ({ vehicles }, ...names) => vehicles.filter(({ movement }) => names.includes(movement)).length;
  expect([total(recount, "To town"), total(recount, "SBT")]).toEqual([total(count, "NBT", "NBR"), 0]);
  const next = await open(renderReport(recount));
  expect(await next.locator("aside:has-text('Edits applied') li").count()).toBe(7);
});

browserTest("markup in a name, a class, an id and the title stays text", async () => {
  const label = `</script><!--<script>"'><img src=x onerror="window.broken=1">&amp; $& \u2028`.trim();
  const rows = batches.map((batch) => ({ ...batch, id: batch.id.map((id) => id + label) }));
  const edits = [...site.edits, { kind: "rename", movement: keyOf("NBT"), name: label }];
  const marked = await countTraffic(rows, { site: { ...site, edits }, classes: { car: label }, ...clock });
  const page = await open(renderReport(marked, { title: label }));
  await page.click(".tiles button");
  const cells = await page.locator("dialog td").allTextContents();
  expect([await page.textContent("h1"), await page.title()]).toEqual([label, `Turning-movement count: ${label}`]);
  expect(cells.filter((text) => text === label).length).toBeGreaterThan(50);
  expect(await page.locator(".legend bdi").allTextContents()).toContain(label);
  await page.keyboard.press("Escape");
  expect((await save(page)).edits.at(-1).name).toBe(label);
  expect(await page.evaluate(() => [window.broken, document.images.length, document.scripts.length])).toEqual([
    undefined,
    0,
    2,
  ]);
});

browserTest("a background lies under the tracks at the picture's own size", async () => {
  const blank = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const background = await blank.screenshot();
  await blank.close();
  const page = await open(renderReport(count, { background }));
  const [map, picture] = await Promise.all(
    ["", " image"].map((part) => page.locator(`#all-tracks${part}`).boundingBox()),
  );
  expect(picture.width / picture.height).toBeCloseTo(16 / 9, 2);
  expect(picture.width / map.width).toBeGreaterThan(0.95);
  expect(() => renderReport(count, { background: Buffer.from("<svg/>") })).toThrow(/not a PNG/);
});
