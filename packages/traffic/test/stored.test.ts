// Each file in stored/ was written by a release, and is never written again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatSite, parseSite } from "../src/site/site-file.js";
import { count, drive, seenFrom, way } from "./junction.js";

const text = readFileSync(new URL("stored/version-1.site.json", import.meta.url), "utf8");

test("a site of format version 1 opens whole", () => {
  expect(JSON.parse(formatSite(parseSite(text)))).toEqual(JSON.parse(text));
});

test("a site of format version 1 counts with its north, its new name and its ignored movement", async () => {
  const rows = [way(270, 90), way(180, 270), way(90, 270)].flatMap((path, i) => drive(i, path, { start: 200 * i }));
  const { vehicles } = await count(parseSite(text), seenFrom("drone", rows));
  expect(vehicles.map(({ movement, reason }) => movement ?? reason)).toEqual(["EBT", "High Street", "ignored"]);
});
