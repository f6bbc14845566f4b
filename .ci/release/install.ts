// Runs once before the release checks: packs every package, and installs the tarballs outside the checkout.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { manifestIn } from "../build/packages.js";
import { installInto, run } from "./run.js";

/** What the docs and examples ask a user to install beside our packages. */
const EXTRAS = ["@types/node", "fast-png", "tsx", "typescript", "vite", "webgpu"];

export default async function install({ provide }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "trajnet-release-")));
  const packed = JSON.parse(await run("npm", ["pack", "--workspaces", "--json", "--pack-destination", folder]));
  const tarballs = Object.fromEntries(
    packed.map(({ name, filename, files }) => [
      name,
      { path: join(folder, filename), files: files.map((f) => f.path) },
    ]),
  );
  const project = join(folder, "project");
  await installInto(project, [
    "--ignore-scripts",
    ...Object.values(tarballs).map(({ path }) => path),
    ...EXTRAS.map((name) => `${name}@${manifestIn(`node_modules/${name}`).version}`),
  ]);
  provide("release", { folder, project, tarballs });
  return () => rmSync(folder, { recursive: true });
}
