import { access, constants, mkdir, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { fileError } from "@trajnet/datasets/node";

export { writeWholeFile as writeOutput } from "@trajnet/datasets/node";

/** Fails now if `path` could not be written later, so that no long job is wasted. */
export async function checkOutput(path: string): Promise<void> {
  try {
    const existing = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
    if (existing?.isDirectory() || path.endsWith("/")) throw { code: "EISDIR" };
    if (existing) await access(path, constants.W_OK);
    if (!existing || existing.isFile()) await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError(error, path, "written");
  }
}

/** Makes a folder for outputs, with its parents, unless it is there. */
export async function makeFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
    await access(path, constants.W_OK);
  } catch (error) {
    throw fileError(error, `The folder ${path}`, "made");
  }
}

const ignore = (): void => {};

/** Writes to standard output at its reader's pace, and stops quietly if the reader has had enough, as `head` does. */
export async function print(content: string | Iterable<string> | AsyncIterable<string>): Promise<void> {
  // Each failure also reaches the write's own callback, below.
  process.stdout.off("error", ignore).on("error", ignore);
  for await (const text of typeof content === "string" ? [content] : content) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(text, done),
    );
    if (error?.code === "EPIPE" || error?.code === "ERR_STREAM_DESTROYED") return;
    if (error) throw fileError(error, "Standard output", "written");
  }
}
