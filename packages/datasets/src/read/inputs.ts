import { type Detections, InputError } from "@trajnet/preprocess";
import { iterate } from "./bytes.js";
import { readFile } from "./file.js";
import type { Findings } from "./findings.js";
import { checkOptions, type ReadOptions, type TrackFile } from "./options.js";
import type { Reading } from "./reading.js";

/** One thing to read: a file, or the files that each hold a frame of one video. */
export interface Input {
  readonly name: string;
  /** The name of the folder that it is in, or "". */
  readonly folder: string;
  readonly inCompany: boolean;
  readonly once: boolean;
  /** What its reader has found out. */
  readonly facts: Reading["facts"];
  /** Its rows, each batch with a `source`. */
  read(findings: Findings): AsyncIterable<Detections>;
}

const FRAME_FILE = /^(.*)_(\d+)\.txt(\.gz)?$/i;

const pathParts = (file: TrackFile): string[] => (file.webkitRelativePath || file.name).split(/[\\/]/);

/** Sorts out what the files are, without reading any of them through. */
export async function listInputs(given: TrackFile | Iterable<TrackFile>, options: ReadOptions): Promise<Input[]> {
  checkOptions(options);
  const files = Symbol.iterator in given ? [...given] : [given];
  if (files.length === 0) throw new InputError("There are no files to read.");
  const total = files.reduce((sum, { size = Number.NaN }) => sum + size, 0) || undefined;
  let done = 0;
  async function* bytesOf(file: TrackFile): AsyncGenerator<Uint8Array> {
    for await (const chunk of iterate(file.stream())) {
      options.signal?.throwIfAborted();
      done += chunk.length;
      // A study is read again after its survey, and that is its consumer's progress to report.
      if (total === undefined || done <= total) options.onProgress?.({ task: "reading", done, total });
      yield chunk;
    }
  }

  const watched = (file: TrackFile): TrackFile => ({
    name: nameOf(file),
    gunzip: file.gunzip,
    stream: () => bytesOf(file),
  });

  const uses = new Map<string, number>();
  const toInput = (file: TrackFile, ownName: string, read: (reading: Reading) => AsyncIterable<Detections>): Input => {
    // A browser's files have no paths, so two may have one name.
    uses.set(ownName, (uses.get(ownName) ?? 0) + 1);
    const name = uses.get(ownName) === 1 ? ownName : `${ownName} (${uses.get(ownName)})`;
    const parts = pathParts(file);
    const inCompany = files.length > 1 || Boolean(file.webkitRelativePath);
    const trackId = parts
      .slice(file.webkitRelativePath ? 1 : -1)
      .join("/")
      .replace(/(\.[a-z]\w*)?(\.gz|\.bz2)?$/i, "");
    const facts = {};
    async function* named(findings: Findings): AsyncGenerator<Detections> {
      let isEmpty = true;
      for await (const batch of read({ name, options, findings, trackId, inCompany, facts })) {
        isEmpty = false;
        const { recording = name }: Reading["facts"] = facts;
        yield { ...batch, source: batch.source === undefined ? recording : `${recording} (${batch.source})` };
      }
      if (isEmpty) findings.note("empty", `Some of the files have no tracks, such as ${name}.`);
    }
    const folder = parts.at(-2) ?? "";
    return {
      name,
      folder: /^\.+$/.test(folder) ? "" : folder,
      inCompany,
      once: file.once === true,
      facts,
      read: named,
    };
  };

  const inputs: Input[] = [];
  for (const [name, group] of groupFrameFiles(files)) {
    const frames = FRAME_FILE.test(group[0].name) ? await import("../formats/ultralytics.js") : undefined;
    if (frames && (await frames.isUltralytics(group))) {
      const numbered = group.map((file) => ({
        ...watched(file),
        frame: Number(FRAME_FILE.exec(file.name)?.[2]),
      }));
      inputs.push(toInput(group[0], name, (reading) => frames.readUltralytics(numbered, reading)));
    } else {
      for (const file of group) inputs.push(toInput(file, nameOf(file), (reading) => readFile(watched(file), reading)));
    }
  }
  return inputs;
}

const nameOf = (file: TrackFile): string =>
  /[\\/]/.test(file.name) ? file.name : file.webkitRelativePath || file.name;

/** Files named NAME_FRAME.txt by their NAME, and each other file alone, in the order given. */
function groupFrameFiles(files: readonly TrackFile[]): [string, TrackFile[]][] {
  const groups: [string, TrackFile[]][] = [];
  const videos = new Map<string, TrackFile[]>();
  for (const file of files) {
    const video = FRAME_FILE.exec(nameOf(file))?.[1];
    const frames = video === undefined ? undefined : videos.get(video);
    if (frames) frames.push(file);
    else {
      const group = [file];
      groups.push([video ?? nameOf(file), group]);
      if (video !== undefined) videos.set(video, group);
    }
  }
  return groups;
}
