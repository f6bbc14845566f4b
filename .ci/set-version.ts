// Gives the root and every package one version, and makes the packages depend on each other at it.
import { writeFileSync } from "node:fs";
import { manifestIn, packages } from "./build/packages.js";

const version = process.argv[2];
if (!/^\d+\.\d+\.\d+(-[\w.]+)?$/.test(version)) throw new Error("Give a version, such as 0.2.0.");

const withVersion = (key: string, value: unknown): unknown =>
  key === "version" || key.startsWith("@trajnet/") ? version : value;

for (const folder of [".", ...packages.map(({ folder }) => folder)]) {
  writeFileSync(`${folder}/package.json`, `${JSON.stringify(manifestIn(folder), withVersion, 2)}\n`);
}
