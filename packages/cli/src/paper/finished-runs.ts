import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Store } from "@trajnet/eval";
import manifest from "../../package.json" with { type: "json" };
import { makeFolder, writeOutput } from "../files/output.js";

/**
 * A store with a file for each finished run, so that neither an interruption nor a second process can damage it. Another
 * release may train differently, and so starts afresh.
 */
export async function finishedRuns(folder: string): Promise<Store> {
  await makeFolder(folder);
  const pathOf = (key: string): string =>
    join(folder, `${createHash("sha256").update(`${manifest.version} ${key}`).digest("hex").slice(0, 24)}.json`);
  return {
    // A run that cannot be read back is simply run again.
    get: (key) =>
      readFile(pathOf(key), "utf8")
        .then((text) => JSON.parse(text).result)
        .catch(() => undefined),
    set: (key, result) => writeOutput(pathOf(key), `${JSON.stringify({ key, result })}\n`),
  };
}
