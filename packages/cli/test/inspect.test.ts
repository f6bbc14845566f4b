import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder, trajnet } from "./trajnet.js";

test("simulated tracks are inspected from a pipe, gzipped, and drawn", () => {
  const plot = join(scratchFolder(), "tracks.svg");
  const input = gzipSync(trajnet(["simulate", "--tracks", "40"]).stdout);
  const { status, stdout, stderr } = trajnet(["inspect", "--json", "--plot", plot], { input });
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toMatchObject({
    format: "table",
    tracks: 40,
    skippedRows: 0,
    columns: { label: "label" },
  });
  expect(readFileSync(plot, "utf8").match(/<polyline/g)).toHaveLength(40);
});

test("inspect shows what was chosen, and reports skipped rows once on standard error", () => {
  const path = join(scratchFolder(), "boxes.txt");
  writeFileSync(path, "1,7,100,200,40,30\n2,-1,0,0,40,30\n2,7,110,200,40,30\n3,-1,0,0,40,30\n");
  const { stdout, stderr } = trajnet(["inspect", path, "--fps", "10"]);
  expect(stdout).toMatch(/MOTChallenge\n.*id=column 2.*\n.*pixels, y down.*\n.*x 120 to 130.*\n.*0.1 to 0.2 seconds/);
  expect(stderr).toBe(`Skipped 2 rows with no track id (first: ${path}, line 2).\n`);
});

test("--columns decides an ambiguous file, which without it gets one sentence and status 2", () => {
  const input = "vehicle_id,trip_id,x,y\n1,a,0,0\n1,a,0,1\n1,b,1,1\n";
  const { status, stderr } = trajnet(["inspect"], { input });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^[^\n]*--columns id=trip_id\.\n$/)]);
  expect(JSON.parse(trajnet(["inspect", "-", "--json", "--columns", "id=trip_id,x=3"], { input }).stdout).tracks).toBe(
    2,
  );
});

test("an output that cannot be written is refused before any work", () => {
  const { status, stdout, stderr } = trajnet(["simulate", "--truth", join(scratchFolder(), "no", "truth.csv")]);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(/its folder does not exist\.\n$/)]);
});

test("a track file that is taken for the plot's name is not overwritten", () => {
  const path = join(scratchFolder(), "monday.gpx");
  writeFileSync(path, "<gpx/>");
  const { status, stderr } = trajnet(["inspect", "--plot", path], { input: "id,x,y\n1,2,3\n" });
  expect([status, stderr, readFileSync(path, "utf8")]).toEqual([2, expect.stringMatching(/end in .svg/), "<gpx/>"]);
});
