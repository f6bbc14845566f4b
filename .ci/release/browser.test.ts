import { mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { SERVERS, visit } from "./sites.js";

const { project } = inject("release");
const program = readFileSync(new URL("browser-consumer.js", import.meta.url), "utf8");

/** The same program, with each package imported by the address of its file in `folder`. */
const byAddress = (folder) => (_, name, entry) => `"./node_modules/@trajnet/${name}/${folder}/${entry ?? "index"}.js"`;

test.each([
  ["Vite's dev server", program],
  ["Vite's build", program],
  ["a plain file server", program.replace(/"@trajnet\/(\w+)(?:\/(\w+))?"/g, byAddress("dist/standalone"))],
])("a page reads, trains, classifies and counts, with workers and no set-up, under %s", async (server, script) => {
  const site = mkdtempSync(join(project, "site-"));
  symlinkSync(join(project, "node_modules"), join(site, "node_modules"));
  writeFileSync(join(site, "index.html"), '<!doctype html><script type="module" src="main.js"></script>');
  writeFileSync(join(site, "main.js"), script);

  const results = JSON.parse(await (await visit(await SERVERS[server](site))).firstLog());
  expect(results).toMatchObject({ sameModel: true, sameAnswers: true, stopped: "AbortError", refusesNoTracks: true });
  expect(results.gpxTracks).toBe(1);
  expect(results.accuracy).toBeGreaterThan(90);
  expect(results.vehicles).toBeGreaterThan(150);
});
