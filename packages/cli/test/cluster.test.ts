import { expect, test } from "vitest";
import { trajnet } from "./trajnet.js";

test("cluster gives each track's own id, its path and its novelty", () => {
  const eastward = [0, 1, 0.4, 0.7].flatMap((y, car) => [0, 50, 100].map((x) => `car ${car},${x},${y}`));
  const input = ["id,x,y", "=wrong,100,0", "=wrong,0,0", ...eastward].join("\n");
  const { status, stdout, stderr } = trajnet(["cluster"], { input });
  const [header, ...rows] = stdout
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(status).toBe(0);
  expect(header).toEqual(["id", "cluster", "novelty"]);
  expect(rows.map(([id, cluster, novelty]) => [id, cluster, Number(novelty) > 1]).sort()).toEqual([
    ["'=wrong", "1", true],
    ...[0, 1, 2, 3].map((car) => [`car ${car}`, "0", false]),
  ]);
  expect(stderr).toContain("Shared paths: 1.");
});

test("tracks that share an id are told apart by their source and occurrence", () => {
  const input = "video,id,x,y\nam,1,0,0\nam,1,9,0\npm,1,0,0\npm,1,0,9\n";
  const rows = trajnet(["cluster"], { input }).stdout.trim().split("\n");
  expect(rows.map((row) => row.split(",").slice(3).join())).toEqual([
    "source,occurrence",
    "Standard input (am),1",
    "Standard input (pm),2",
  ]);
});
