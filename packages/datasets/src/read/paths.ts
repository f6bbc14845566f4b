import { open, readdir, realpath, stat } from "node:fs/promises";
import { basename, join, relative, resolve } from "node:path";
import { InputError } from "@trajnet/preprocess";
import { naturalOrder } from "../tracks/order.js";
import { CHUNK_BYTES } from "./bytes.js";
import { fileError } from "./file-error.js";
import type { TrackFile } from "./options.js";

const READ_BYTES = 8 * CHUNK_BYTES;
/** In a folder, other files are taken for videos, pictures and notes. A file that is named outright may end in anything. */
const TRACK_FILE = /\.(csv|tsv|txt|dat|mat|ottrk|xml|gpx|json|geojson|jsonl|ndjson)(\.gz|\.bz2)?$/i;
const NOT_TRACKS = /^(\.|~\$|__MACOSX$|(readme|license|licence|classes)\.txt$)|_(tracks|recording)meta\.csv$/i;

/** `DecompressionStream` hands over 16 kB at a time, and each piece costs a trip between threads. */
async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  // A failure also ends the iteration, which reports it.
  yield* pipeline(packed, createGunzip({ chunkSize: READ_BYTES }), () => {});
}

/** The file at a path, where "-" is standard input. */
export function fileAt(path: string, size?: number): TrackFile {
  if (path === "-") return { name: "Standard input", once: true, gunzip, stream: () => process.stdin };
  async function* stream(): AsyncGenerator<Uint8Array> {
    try {
      const file = await open(path);
      try {
        // One more byte than the size finds the end of a small file without a large buffer.
        const chunkBytes = Math.min(READ_BYTES, size ? size + 1 : Infinity);
        for (;;) {
          const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(chunkBytes), 0, chunkBytes, null);
          if (bytesRead === 0) return;
          yield buffer.subarray(0, bytesRead);
        }
      } finally {
        await file.close();
      }
    } catch (error) {
      throw fileError(error, path, "read");
    }
  }
  return { name: path, size, gunzip, stream };
}

/** The files at these paths and in these folders, each once, apart from the one at `except`. */
export async function filesAt(paths: string | readonly string[], except?: string): Promise<TrackFile[]> {
  const files: TrackFile[] = [];
  const seen = new Set(except === undefined ? [] : [resolve(except)]);
  const foldersSeen = new Set<string>();

  const visit = async (path: string, root?: string): Promise<void> => {
    const refuse = (error: unknown): never => {
      throw fileError(error, path, "read");
    };
    const stats = await stat(path).catch(refuse);
    if (stats.isDirectory()) {
      // A link may lead back to a folder above.
      const real = await realpath(path);
      if (foldersSeen.has(real)) return;
      foldersSeen.add(real);
      for (const entry of (await readdir(path, { withFileTypes: true }).catch(refuse)).sort((a, b) =>
        naturalOrder(a.name, b.name),
      )) {
        const isWanted = !NOT_TRACKS.test(entry.name) && (!entry.isFile() || TRACK_FILE.test(entry.name));
        if (isWanted) await visit(join(path, entry.name), root ?? path);
      }
    } else if (root === undefined) {
      if (seen.has(resolve(path)) && resolve(path) !== resolve(except ?? "")) return;
      seen.add(resolve(path));
      files.push(stats.isFile() ? fileAt(path, stats.size) : { ...fileAt(path), once: true });
    } else if (stats.isFile() && TRACK_FILE.test(path) && !seen.has(resolve(path))) {
      seen.add(resolve(path));
      files.push({
        ...fileAt(path, stats.size),
        webkitRelativePath: join(basename(resolve(root)), relative(root, path)),
      });
    }
  };

  for (const path of new Set(typeof paths === "string" ? [paths] : paths)) {
    if (path === "-") files.push(fileAt(path));
    else await visit(path);
    if (files.length === 0) throw new InputError(`The folder ${path} has no track files, such as .csv, .txt or .mat.`);
  }
  return files;
}
