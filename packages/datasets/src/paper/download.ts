import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError, type JobOptions } from "@trajnet/preprocess";
import { iterate } from "../read/bytes.js";
import { fileError } from "../read/file-error.js";
import { writeWholeFile } from "../write-file.js";

/** A file at a fixed commit of a public repository. */
export interface PublicCopy {
  readonly file: string;
  /** The repository, commit and folder. */
  readonly folder: string;
  readonly bytes: number;
  readonly sha256: string;
}

export interface DownloadOptions extends JobOptions {
  /** Where downloads are kept. Default: `$TRAJNET_CACHE`, or else `trajnet` in `$XDG_CACHE_HOME` or `~/.cache`. */
  readonly cacheDirectory?: string;
  /** A server that holds the files under the same paths as GitHub does. Default: `$TRAJNET_MIRROR`, or else GitHub. */
  readonly mirror?: string;
}

const GITHUB = "https://raw.githubusercontent.com";
/** The largest file is 2 MB. */
const PATIENCE_SECONDS = 120;

const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** The path of a checked copy in the cache. It is downloaded unless it is there and whole. */
export async function cachedCopy(copy: PublicCopy, options: DownloadOptions): Promise<string> {
  const { TRAJNET_CACHE, TRAJNET_MIRROR, XDG_CACHE_HOME } = process.env;
  const { cacheDirectory = TRAJNET_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "trajnet") } = options;
  const path = join(cacheDirectory, copy.file);
  const cached = await readFile(path).catch(() => undefined);
  if (cached && sha256(cached) === copy.sha256) return path;

  const mirror = options.mirror ?? (TRAJNET_MIRROR || GITHUB);
  const bytes = await download(`${mirror.replace(/\/$/, "")}/${copy.folder}/${copy.file}`, copy, options);
  await mkdir(cacheDirectory, { recursive: true }).catch((error) =>
    Promise.reject(fileError(error, cacheDirectory, "made")),
  );
  await writeWholeFile(path, bytes);
  return path;
}

async function download(url: string, copy: PublicCopy, { signal, onProgress }: JobOptions): Promise<Uint8Array> {
  const failure = (cause: string): InputError =>
    new InputError(
      `${copy.file} could not be downloaded from ${url}: ${cause}. If you have the file, give its folder instead.`,
    );
  const parts: Uint8Array[] = [];
  try {
    const timeout = AbortSignal.timeout(1000 * PATIENCE_SECONDS);
    const response = await fetch(url, { signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    if (!response.ok || response.body === null) {
      await response.body?.cancel();
      throw new Error(`the server answered ${response.status}`);
    }
    let done = 0;
    for await (const part of iterate(response.body)) {
      parts.push(part);
      done += part.length;
      if (done > copy.bytes) break;
      onProgress?.({ task: "downloading", done, total: copy.bytes, detail: copy.file });
    }
  } catch (error) {
    signal?.throwIfAborted();
    const { message, cause } = error as Error;
    throw failure((cause instanceof Error && cause.message) || message);
  }
  const bytes = Buffer.concat(parts);
  if (sha256(bytes) !== copy.sha256) throw failure("its SHA-256 is not the expected one");
  return bytes;
}
