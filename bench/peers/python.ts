import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const python = process.env.TRAJNET_PYTHON ?? "python3";

/** Whether Python has these modules. If not, it says what is skipped. */
export function hasPython(modules: string, work: string): boolean {
  if (spawnSync(python, ["-c", `import ${modules}`]).status === 0) return true;
  console.error(`Skipped ${work}: set TRAJNET_PYTHON to a Python that has ${modules}.`);
  return false;
}

/** The command line that runs one of the scripts beside this file. */
export const pythonCommand = (script: string, ...args: string[]): string[] => [
  python,
  fileURLToPath(new URL(script, import.meta.url)),
  ...args,
];

/** Runs a command to its end, and gives its output. */
export function outputOf([program, ...args]: readonly string[], input?: string): string {
  const { status, stdout, stderr } = spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return stdout;
}
