import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, inject, test } from "vitest";
import { manifestIn, packages } from "../build/packages.js";
import { expectCommandWorks, expectLibraryWorks } from "./main-job.js";
import { installInto, run } from "./run.js";

const { folder, project, tarballs } = inject("release");
const root = manifestIn(".");

describe.each(packages)("@trajnet/$name", ({ manifest, entries }) => {
  const { path, files } = tarballs[manifest.name];

  test("holds its README, licence and build, and nothing else", () => {
    const others = files.filter((file) => !/^(dist|bin)\//.test(file));
    expect(others.sort()).toEqual(["LICENSE", "README.md", "package.json"]);
  });

  test("is public, and has the version of all the others", () => {
    expect(manifest).toMatchObject({
      version: root.version,
      engines: root.engines,
      publishConfig: { access: "public" },
    });
    expect(manifest).toHaveProperty("sideEffects");
    for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
      if (name.startsWith("@trajnet/")) expect(range).toBe(root.version);
    }
  });

  test("passes publint", async () => {
    expect(await run("publint", ["run", path, "--strict"])).not.toMatch(/Errors|Warnings/);
  });

  if (entries.length > 0) {
    test("has the right types under every kind of resolution", async () => {
      expect(await run("attw", [path, "--no-definitely-typed"])).toContain("No problems found");
    });
  }
});

test("the main job runs from strict TypeScript, as ESM and as CommonJS", () =>
  expectLibraryWorks(project, "@trajnet/"));

test("the main job runs from the command", () => expectCommandWorks(project));

test("the engine installs and trains without tfjs", async () => {
  const alone = join(folder, "engine-alone");
  await installInto(alone, [tarballs["@trajnet/engine"].path, tarballs["@trajnet/preprocess"].path]);
  expect(readdirSync(join(alone, "node_modules"))).not.toContain("@tensorflow");
  const program = `
    const { trainClassifier } = require("@trajnet/engine");
    const { fromPoints } = require("@trajnet/preprocess");
    const east = (y) => fromPoints([[0, y], [9, y]], { label: "east" });
    const west = (y) => fromPoints([[9, y], [0, y]], { label: "west" });
    trainClassifier([0, 1, 3, 4].flatMap((y) => [east(y), west(y)])).then((c) => console.log(c.classify(west(2)).label));`;
  expect(await run("node", ["--input-type=commonjs", "-e", program], { cwd: alone })).toBe("west\n");
});

test("all of the engine's main entry and of preprocess is under 60 kB gzipped, WebAssembly included", async () => {
  const contents = 'export * as engine from "@trajnet/engine"; export * as preprocess from "@trajnet/preprocess";';
  const options = { bundle: true, format: "esm", write: false };
  const [{ text }] = (await build({ stdin: { contents, resolveDir: project }, ...options })).outputFiles;
  // These are a WebAssembly module's first bytes, in base 64. The code is measured as published, without minifying.
  expect(text).toContain("AGFzbQ");
  expect(gzipSync(text).length).toBeLessThan(60_000);
});

test("publishing passes as a dry run", async () => {
  const published = await run("npm", ["publish", "--workspaces", "--dry-run"]);
  for (const { manifest } of packages) expect(published).toContain(`+ ${manifest.name}@${root.version}`);
});
