import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A user's environment in `project`: its commands are on the path, and nothing of the checkout or its scripts is. */
function environmentOf(project) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|VITEST|NODE_(ENV|PATH)$|INIT_CWD$|TRAJNET_DATA$)/.test(name),
  );
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return { ...Object.fromEntries(inherited), PATH: [join(project, "node_modules/.bin"), ...path].join(delimiter) };
}

/** Runs a program to its end and gives its standard output. If it fails, the error holds all that it printed. */
export function run(program, args, { cwd = process.cwd(), project = cwd } = {}) {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: environmentOf(project), maxBuffer: 2 ** 28, timeout: 600_000 };
    execFile(program, args, options, (error, stdout) =>
      error
        ? reject(Object.assign(new Error(`${error.message}\n${stdout.slice(-8000)}`), { stdout }))
        : resolve(stdout),
    ).stdin.end();
  });
}

/** Makes a new project, and runs `npm install` there. */
export async function installInto(project, args) {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", ...args], { cwd: project });
}

/** Compiles files as a strict project would. Gives the errors, bar those inside other makers' packages and the compiler's own. */
export async function typeErrors(project, args) {
  const strict = ["--strict", "--types", "node", "--module", "nodenext", "--target", "es2025", "--pretty", "false"];
  const compiler = join(process.cwd(), "node_modules/@typescript/native/bin/tsc");
  const output = await run("node", [compiler, ...strict, ...args], { cwd: project }).catch(
    (error) => error.stdout || Promise.reject(error),
  );
  return output
    .split(/\n(?=\S)/)
    .filter((error) => error !== "" && !/^(\S*\/)?node_modules\/(?!@?trajnet\/)/.test(error));
}
