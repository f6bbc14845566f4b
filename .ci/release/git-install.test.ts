import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, test } from "vitest";
import { libraries, manifestIn, packages } from "../build/packages.js";
import { expectCommandWorks, expectLibraryWorks } from "./main-job.js";
import { installInto, run } from "./run.js";

test.each(["dependencies", "peerDependencies"])("the root lists the packages' own %s", (field) => {
  const needed = packages.flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}));
  const root = manifestIn(".");
  const listed = { ...root.dependencies, ...root[field] };
  expect(needed.filter(([name, range]) => !name.startsWith("@trajnet/") && listed[name] !== range)).toEqual([]);
});

test("an install of the last commit gives the command, and each package as a subpath of trajnet", async () => {
  const project = join(inject("release").folder, "from-git");
  await installInto(project, [`git+${pathToFileURL(process.cwd())}`, "@types/node@26"]);

  const subpaths = libraries.flatMap(({ name, entries }) =>
    entries.map((entry) => (entry === "index" ? `trajnet/${name}` : `trajnet/${name}/${entry}`)),
  );
  const loadAll = `for (const path of ${JSON.stringify(subpaths)}) { require(path); import(path); }`;
  await run("node", ["--input-type=commonjs", "-e", loadAll], { cwd: project });
  await expectCommandWorks(project);
  await expectLibraryWorks(project, "trajnet/", ["--skipLibCheck"]);
});
