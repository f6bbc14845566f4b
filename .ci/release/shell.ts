// Shell blocks: how they are run, and what can be checked of those that are not.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { manifestIn } from "../build/packages.js";
import { run } from "./run.js";

/** Nothing is published when the checks run, so `npm install` only sees that the project has each package named. */
const INSTALL_FROM_PROJECT = `
npm() {
  if [ "$1" != install ]; then command npm "$@"; return; fi
  for name in "\${@:2}"; do [[ $name == -* ]] || ls -d "../node_modules/$name"; done
}`;

export const bashArguments = (code) => ["-euo", "pipefail", "-c", `${INSTALL_FROM_PROJECT}\n${code}`];

/** Checks the syntax, and that each command, option, script and example which the block names exists. */
export async function checkShell(code, project) {
  await run("bash", ["-n", "-c", code]);
  const lines = code.replace(/\\\n/g, " ").replace(/(^|\s)#.*/gm, "");
  for (const [, command, rest] of lines.matchAll(/(?:^|[\s(])trajnet ([a-z]+)([^|;&\n]*)/g)) {
    const help = await run("trajnet", [command, "--help"], { cwd: project });
    expect(help).toContain(`Usage: trajnet ${command} `);
    for (const [option] of rest.matchAll(/(?<= )--?[a-z][\w-]*/g)) expect(help.split(/[\s,]+/)).toContain(option);
  }
  for (const [, script] of lines.matchAll(/npm run (?:-\S+ )*(\S+)/g))
    expect(manifestIn(".").scripts).toHaveProperty([script]);
  for (const [path] of lines.matchAll(/(?<!\S)(examples|bench|packages|\.ci)\/[\w./-]+/g)) {
    expect(existsSync(join(process.cwd(), path)), path).toBe(true);
  }
}
