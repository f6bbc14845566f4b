import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatSite, layoutOf } from "@trajnet/traffic";
import { expect, test } from "vitest";
import { scratchFolder, trajnet } from "./trajnet.js";
import { csv, eventsIn, START, site, sitesFolder } from "./watching.js";

test("count writes its files, lists the site's edits, and watch gives the same vehicles", () => {
  const out = scratchFolder();
  const [{ key }] = layoutOf(site).movements.filter(({ name }) => name === "NBT");
  const edited = formatSite({ ...site, edits: [...site.edits, { kind: "rename", movement: key, name: "=Town" }] });
  const sitePath = join(out, "site.json");
  writeFileSync(sitePath, edited);
  const clock = [...START, "--time-zone", "Europe/Berlin"];
  const { status, stdout, stderr } = trajnet(
    ["count", "--site", sitePath, ...clock, "--end", "08:00", "--intersection-id", "12", "--out", out],
    { input: csv },
  );
  const read = (name) => readFileSync(join(out, name), "utf8");
  expect([status, stderr]).toEqual([0, expect.stringContaining(`Movement ${key} is named "=Town".`)]);
  expect(stdout).toMatch(/motor vehicles in \d+ movements.*Morning peak: Tue 3 Jun 2025, 07:00–08:00/s);
  expect(readdirSync(out).sort().join(" ")).toBe(
    "counts.csv peak-hours.csv report.html site.json utdf.csv vehicles.csv",
  );
  expect(read("counts.csv")).toContain("2025-06-03T07:45:00+02:00,2025-06-03T08:00:00+02:00,'=Town,car,0,1\n");
  expect(read("utdf.csv")).toMatch(
    /^Turning Movement Count\n15 Minute Counts\nDATE,TIME,INTID,NBL,.*\n06\/03\/2025,0700,12,/,
  );

  // The site now holds the time zone too.
  const events = eventsIn(trajnet(["watch", "--site", sitePath, ...START], { input: csv }).stdout);
  const watched = events
    .filter(({ type }) => type === "vehicle")
    .map((e) =>
      [e.vehicle, e.track_ids.join(" "), e.movement, e.class, e.time, e.confidence, e.reason, e.anomaly].join(),
    );
  expect(watched.sort()).toEqual(read("vehicles.csv").replaceAll("'=", "=").trim().split("\n").slice(1).sort());

  const again = trajnet(["count", "--fps", "5", "--out", out], { input: csv });
  expect([again.status, again.stderr]).toEqual([2, expect.stringContaining("holds edits that would be lost")]);
});

test("count writes nothing over its input, and nothing at all after a mistake", () => {
  const out = scratchFolder();
  const input = join(out, "vehicles.csv");
  writeFileSync(input, csv);
  expect(trajnet(["count", input, "--fps", "5", "-o", out]).stderr).toMatch(/would be replaced/);
  const args = ["count", input, "--site", join(sitesFolder("elm"), "elm.json"), "-o", join(out, "report")];
  const { status, stderr } = trajnet([...args, "--background", input]);
  expect([status, stderr]).toEqual([2, "The background is not a PNG, JPEG, GIF or WebP picture.\n"]);
  expect(readdirSync(join(out, "report"))).toEqual([]);
});
