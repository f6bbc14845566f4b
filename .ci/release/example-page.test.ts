import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { SERVERS, visit } from "./sites.js";

const { project } = inject("release");

async function openExample(server) {
  const site = mkdtempSync(join(project, "example-"));
  cpSync("examples/browser", site, { recursive: true });
  const { page, failure } = await visit(await SERVERS[server](site));
  const trained = (tracks) => Promise.race([page.getByText(`Trained on ${tracks} tracks`).waitFor(), failure]);
  return { page, trained };
}

/** Moves the pen from one pixel to another, and leaves it down. */
async function stroke({ mouse }, from, to) {
  await mouse.up();
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 6 });
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("#pen", "drop", { dataTransfer });
}

test("the page trains on a worker, learns drawn classes, and answers before the pen lifts", async () => {
  const { page, trained } = await openExample("Vite's dev server");
  await trained(600);
  expect(page.workers()).toHaveLength(1);

  await page.click("#blank");
  for (const [name, from, to] of [
    ["right", 200, 700],
    ["left", 700, 200],
  ]) {
    await page.fill("#name", name);
    await page.press("#name", "Enter");
    for (const y of [300, 400, 500]) await stroke(page, [from, y], [to, y]);
    await page.mouse.up();
  }
  await page.getByRole("button", { name: "Done" }).click();
  await trained(6);
  await stroke(page, [690, 350], [220, 360]);
  expect(await page.textContent("#label")).toBe("left");
  await stroke(page, [210, 450], [680, 440]);
  expect(await page.textContent("#label")).toBe("right");
});

test("the built page trains on a dropped file, shows its labels as text, and saves the model", async () => {
  const { page, trained } = await openExample("Vite's build");
  await drop(page, "wrong.csv", "id,x,y\n1,0,0\n1,twelve,3\n");
  await page.locator("#source", { hasText: "wrong.csv" }).waitFor();

  const rows = [0, 1, 2, 3].flatMap((id) =>
    [0, 5, 10].map((step) => `${id},${3 * id},${id % 2 ? step : 10 - step},${id % 2 ? "<b>down" : "up"}`),
  );
  await drop(page, "tracks.csv", ["id,x,y,label", ...rows].join("\n"));
  await trained(4);
  await stroke(page, [470, 60], [470, 740]);
  expect(await page.textContent("#label")).toBe("<b>down");
  await page.mouse.up();

  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  expect(readFileSync(await saved.path(), "latin1")).toContain("<b>down");
});
