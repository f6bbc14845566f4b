import { readFileSync, statSync } from "node:fs";
import { open, readdir, realpath } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "@trajnet/preprocess";
import { CHUNK_BYTES } from "./bytes.js";
import { fileError } from "./file-error.js";
import { naturallySorted } from "./natural-order.js";
import type { TrackFile } from "./options.js";

const READ_BYTES = 8 * CHUNK_BYTES;
/** In a folder, other files are taken for videos, pictures and notes. A file that is named outright may end in anything. */
const TRACK_FILE = /\.(csv|tsv|txt|dat|mat|ottrk|xml|gpx|json|geojson|jsonl|ndjson)(\.gz|\.bz2)?$/i;
const NOT_TRACKS = /^(\.|~\$|__MACOSX$|(readme|license|licence|classes)\.txt$)|_(tracks|recording)meta\.csv$/i;

const BRIEF_CALLS_IN_A_ROW = 100;
let briefCalls = 0;

/**
 * Makes a blocking call that takes microseconds, where the thread pool would take ten times as long, and now and then
 * lets other work run. A folder may hold a file for each of a million frames.
 */
async function briefly<Result>(call: () => Result): Promise<Result> {
  if (++briefCalls % BRIEF_CALLS_IN_A_ROW === 0) await new Promise(setImmediate);
  return call();
}

/** `DecompressionStream` hands over 16 kB at a time, and each piece costs a trip between threads. */
async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  // A failure also ends the iteration, which reports it.
  yield* pipeline(packed, createGunzip({ chunkSize: READ_BYTES }), () => {});
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    for (;;) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(READ_BYTES), 0, READ_BYTES, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** The file at a path, where "-" is standard input. */
export function fileAt(path: string, size?: number): TrackFile {
  if (path === "-") return { name: "Standard input", once: true, gunzip, stream: () => process.stdin };
  async function* stream(): AsyncGenerator<Uint8Array> {
    try {
      if (size === undefined || size > CHUNK_BYTES) yield* chunksOf(path);
      else yield await briefly(() => readFileSync(path));
    } catch (error) {
      throw fileError(error, path, "read");
    }
  }
  return { name: path, size, gunzip, stream };
}

/** The files at these paths and in these folders, each once. In a folder, the one at `except` is passed over. */
export async function filesAt(paths: string | readonly string[], except?: string): Promise<TrackFile[]> {
  const files: TrackFile[] = [];
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(path).size;
  const excepted = except && resolve(except);

  /** `fromRoot` is the path from the folder that was named, for what was found in one. */
  const visit = async (path: string, fromRoot?: string): Promise<void> => {
    const refuse = (error: unknown): Promise<never> => Promise.reject(fileError(error, path, "read"));
    const stats = await briefly(() => statSync(path)).catch(refuse);
    if (stats.isDirectory()) {
      // A link may lead back to a folder above.
      if (!isNew(await realpath(path))) return;
      for (const entry of naturallySorted(
        await readdir(path, { withFileTypes: true }).catch(refuse),
        ({ name }) => name,
      )) {
        const isWanted = !NOT_TRACKS.test(entry.name) && (!entry.isFile() || TRACK_FILE.test(entry.name));
        if (isWanted) await visit(join(path, entry.name), `${fromRoot ?? basename(resolve(path))}/${entry.name}`);
      }
    } else if (fromRoot === undefined) {
      if (isNew(resolve(path))) files.push(stats.isFile() ? fileAt(path, stats.size) : { ...fileAt(path), once: true });
    } else if (stats.isFile() && TRACK_FILE.test(path) && resolve(path) !== excepted && isNew(resolve(path))) {
      files.push({ ...fileAt(path, stats.size), webkitRelativePath: fromRoot });
    }
  };

  for (const path of new Set(typeof paths === "string" ? [paths] : paths)) {
    const known = files.length;
    if (path === "-") files.push(fileAt(path));
    else await visit(path);
    const isCovered = files.length > known || files.some(({ name }) => resolve(name).startsWith(resolve(path)));
    if (!isCovered) throw new InputError(`The folder ${path} has no track files, such as .csv, .txt or .mat.`);
  }
  return files;
}
