// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) run("npm ci --ignore-scripts");

const packages = readdirSync("packages").map((name) => `packages/${name}`);
const sources = packages.flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => /^(src|assembly)\b/.test(path))
    .map((path) => `${folder}/${path}`),
);
const built = Math.min(...packages.map((folder) => modified(`${folder}/dist`)));
if (sources.some((path) => modified(path) > built)) run("npm run --silent build:js");
