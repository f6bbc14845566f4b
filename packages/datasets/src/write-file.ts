import { access, chmod, constants, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileError } from "./read/file-error.js";

export type FileContent = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

let written = 0;

/**
 * Writes a file under a temporary name and renames it, so that a failure leaves an existing file whole.
 *
 * @example
 * await writeWholeFile("labels.csv", toCsvFile([["id", "label"], ["7", "NBL"]]));
 */
export async function writeWholeFile(path: string, content: FileContent): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    // A rename would replace a device or a pipe, such as /dev/stdout.
    if (existing && !existing.isFile()) return await writeFile(path, content);
    if (existing) await access(path, constants.W_OK);
    await replace(existing ? await realpath(path) : path, content, existing?.mode);
  } catch (error) {
    throw fileError(error, path, "written");
  }
}

async function replace(path: string, content: FileContent, mode: number | undefined): Promise<void> {
  const unique = `${process.pid}-${Date.now().toString(36)}-${written++}`;
  const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${unique}.tmp`);
  const file = await open(temporary, "wx");
  try {
    if (mode !== undefined) await chmod(temporary, mode);
    await writeFile(file, content);
    await file.sync();
    await file.close();
    await rename(temporary, path);
  } catch (error) {
    await file.close();
    await rm(temporary, { force: true });
    throw error;
  }
}
