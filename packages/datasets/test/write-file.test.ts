import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeWholeFile } from "@trajnet/datasets/node";
import { expect, test } from "vitest";
import { folderWith, refusal } from "./files.js";

test("a write that fails half way leaves the old file whole, and nothing else", async () => {
  const folder = folderWith({ "a.csv": "old" });
  function* failing() {
    yield "new";
    throw new Error("stopped");
  }
  await expect(writeWholeFile(join(folder, "a.csv"), failing())).rejects.toThrow("stopped");
  expect([readdirSync(folder), readFileSync(join(folder, "a.csv"), "utf8")]).toEqual([["a.csv"], "old"]);
});

test("a file is replaced through its link, and stays as private as it was", async () => {
  const folder = folderWith({ "a.csv": "old" });
  chmodSync(join(folder, "a.csv"), 0o600);
  symlinkSync("a.csv", join(folder, "link.csv"));
  await writeWholeFile(join(folder, "link.csv"), ["n", "ew"]);
  expect([readFileSync(join(folder, "a.csv"), "utf8"), statSync(join(folder, "a.csv")).mode & 0o777]).toEqual([
    "new",
    0o600,
  ]);
});

test("a missing folder, and a folder in the way, each get one sentence", async () => {
  const folder = folderWith();
  expect(await refusal(writeWholeFile(join(folder, "no/a.csv"), ""))).toMatch(
    /cannot be written: its folder does not exist\.$/,
  );
  expect(await refusal(writeWholeFile(folder, ""))).toMatch(/cannot be written: it is a folder\.$/);
});
