import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, type Trajectory } from "@trajnet/preprocess";
import { fileError } from "../read/file-error.js";
import { readTracks } from "../read-paths.js";
import type { DownloadOptions, PublicCopy } from "./download.js";

export interface DataSetOptions extends DownloadOptions {
  /** A folder that holds the data set's files. Without it, the public copy is downloaded once and cached. */
  readonly directory?: string;
}

/** One of the paper's data sets. */
export interface DataSet {
  readonly tracks: Trajectory[];
  /** CROSS's test tracks, where its makers' files are at hand. `tracks` is then the training set. */
  readonly test?: Trajectory[];
  /** False for CROSS without its test set: cross-validating the training tracks is not what the paper did. */
  readonly comparable: boolean;
}

const TIDKC = "IsolationKernel/TIDKC/c2d4b29d01fcba621fe9128a6a76d3ed61abccf0/datasets";
const COPIES = {
  vmt: {
    file: "CASIA_tjc.mat",
    folder: "mcximing/ACCV18_Anomaly/0ac7e0ff8618e6bedaa60d5ddc4fa6da2abca54f/Exp2/datasets/VMT",
    bytes: 2_171_682,
    sha256: "88cb0fd0c2b9b376292adf4b757444b061562db065f244d5e507a545295519aa",
  },
  traffic: {
    file: "TRAFFIC.mat",
    folder: TIDKC,
    bytes: 240_560,
    sha256: "0c31ae074f8651ec9554fc428554fc2983965f170753c3e06dcc20438364ccbd",
  },
  cross: {
    file: "cross.mat",
    folder: TIDKC,
    bytes: 499_264,
    sha256: "e413062c2f524cd591ad5effa546e6068ac8579859bd178c3aacad4b0302b790",
  },
} satisfies Record<string, PublicCopy>;

/** The path of a file in a folder, whatever its letter case. */
async function findIn(directory: string, name: RegExp): Promise<string | undefined> {
  const entries = await readdir(directory, { withFileTypes: true }).catch((error) =>
    Promise.reject(fileError(error, directory, "read")),
  );
  const entry = entries.find((other) => name.test(other.name));
  return entry && join(directory, entry.name);
}

async function locate(copy: PublicCopy, otherNames: RegExp, options: DataSetOptions): Promise<string> {
  const { directory } = options;
  if (directory === undefined) return (await import("./download.js")).cachedCopy(copy, options);
  const path = (await findIn(directory, new RegExp(`^${copy.file}$`, "i"))) ?? (await findIn(directory, otherNames));
  if (path === undefined) throw new InputError(`The folder ${directory} does not hold ${copy.file}.`);
  return path;
}

async function labelledTracks(path: string, { signal }: DataSetOptions): Promise<Trajectory[]> {
  const tracks = (await readTracks(path, { signal })).tracks.filter(({ label }) => label !== undefined);
  if (tracks.length === 0) throw new InputError(`${path} has no labels for its tracks.`);
  return tracks;
}

/**
 * VMT (Morris and Trivedi 2011): 1,500 real vehicle tracks in 15 classes.
 *
 * @example
 * const { tracks } = await loadVmt();
 */
export async function loadVmt(options: DataSetOptions = {}): Promise<DataSet> {
  return { tracks: await labelledTracks(await locate(COPIES.vmt, /^vmt\.mat$/i, options), options), comparable: true };
}

/**
 * TRAFFIC (Lin et al. 2017): 300 real vehicle tracks in 11 classes. A folder may hold its makers' own file.
 *
 * @example
 * const { tracks } = await loadTraffic({ directory: "data" });
 */
export async function loadTraffic(options: DataSetOptions = {}): Promise<DataSet> {
  return {
    tracks: await labelledTracks(await locate(COPIES.traffic, /traffic.*\.mat$/i, options), options),
    comparable: true,
  };
}

/**
 * CROSS (Morris and Trivedi 2009): 1,900 simulated tracks in 19 classes. The public copy has no test set. If the folder
 * holds its makers' `train.mat` and `test.mat`, `test` is the 9,500 normal test tracks.
 *
 * @example
 * const { tracks, test, comparable } = await loadCross({ directory: "data" });
 */
export async function loadCross(options: DataSetOptions = {}): Promise<DataSet> {
  const { directory } = options;
  const [train, test] =
    directory === undefined ? [] : [await findIn(directory, /^train\.mat$/i), await findIn(directory, /^test\.mat$/i)];
  const tracks = await labelledTracks(train ?? (await locate(COPIES.cross, /cross.*\.mat$/i, options)), options);
  // The public copy's tracks and class numbers are not known to match the makers' test file.
  if (train === undefined || test === undefined) return { tracks, comparable: false };
  return { tracks, test: await labelledTracks(test, options), comparable: true };
}
