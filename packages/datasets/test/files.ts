import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readTracks } from "@trajnet/datasets";
import { isInputError } from "@trajnet/preprocess";
import { expect, onTestFinished } from "vitest";

/** A file in memory. */
export const file = (content, name = "site.csv") => ({
  name,
  async *stream() {
    yield typeof content === "string" ? Buffer.from(content) : content;
  },
});

export const read = (content, options = {}, name = "site.csv") => readTracks(file(content, name), options);

/** Tracks as plain data. */
export const plain = ({ tracks }) =>
  tracks.map(({ id, xy, t, label }) => ({ id, xy: [...xy], ...(t && { t: [...t] }), ...(label && { label }) }));

/** The message of the InputError that `promise` must end in. */
export async function refusal(promise) {
  const error = await promise.then(
    () => expect.unreachable("The input was accepted."),
    (reason) => reason,
  );
  if (!isInputError(error)) throw error;
  return error.message;
}

/** A folder with these files, by their paths in it, that is removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "trajnet-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** One column of all the batches. */
export async function column(batches, key) {
  const values = [];
  for await (const batch of batches) for (const value of batch[key]) values.push(value);
  return values;
}
