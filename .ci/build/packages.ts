import { readdirSync, readFileSync } from "node:fs";

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly exports?: Record<string, unknown>;
  readonly [field: string]: unknown;
}

export interface Package {
  /** Without the scope, such as "engine". */
  readonly name: string;
  readonly folder: string;
  readonly manifest: Manifest;
  /** The keys of `exports`, as the names of files in `src`: "." is "index", and "./node" is "node". */
  readonly entries: readonly string[];
}

export const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

export const packages: readonly Package[] = readdirSync("packages").map((name) => {
  const folder = `packages/${name}`;
  const manifest = manifestIn(folder);
  const entries = Object.keys(manifest.exports ?? {}).map((path) => (path === "." ? "index" : path.slice(2)));
  return { name, folder, manifest, entries };
});

/** Every package but the command. */
export const libraries: readonly Package[] = packages.filter(({ entries }) => entries.length > 0);
