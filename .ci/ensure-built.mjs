// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
// The types are built only with --types.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });

const isInstalling = process.env.npm_lifecycle_event === "prepare";
if (!isInstalling && modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  run("npm ci --ignore-scripts");
}

const below = (folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`);
const sources = [
  "tsup.config.ts",
  ...below(".ci/build"),
  ...below("packages").filter((path) => /^packages\/\w+[\\/](src\b|assembly\b|generate|package\.json)/.test(path)),
];
const withTypes = process.argv.includes("--types");
const built = modified(withTypes ? "dist/engine/index.d.ts" : "dist/engine/index.js");
if (sources.some((path) => modified(path) > built)) run(`npm run --silent ${withTypes ? "build" : "build:js"}`);
