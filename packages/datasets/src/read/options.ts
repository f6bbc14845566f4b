import { InputError, type JobOptions } from "@trajnet/preprocess";

/** Something to read tracks from. A browser's `File` is one. */
export interface TrackFile {
  /** For messages. A date and time in it is the start of the recording, and folders in it may be labels. */
  readonly name: string;
  /** In bytes, for progress. */
  readonly size?: number;
  /** The path from the folder that was chosen, starting with that folder's name, if the file was found in one. */
  readonly webkitRelativePath?: string;
  /** True if `stream` can be called only once, as for standard input. */
  readonly once?: boolean;
  stream(): ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;
  /** A faster way to unpack gzip than `DecompressionStream`, where the platform has one. */
  gunzip?(packed: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
}

/** How to read a table's rows, from a file or a live feed. */
export interface RowOptions {
  /**
   * Columns by name, or by position from 1, where their usual names don't find them; an empty name turns one off.
   * The keys are id, x, y, longitude, latitude, frame, time, date, label, class, confidence, recording, left, top,
   * right, bottom, width and height.
   */
  readonly columns?: Readonly<Record<string, string | number>>;
  /** Frames a second. It gives times to rows that have only frames. */
  readonly fps?: number;
  /** How to read 01/02/2024, where the file doesn't show it. */
  readonly dateOrder?: "dmy" | "mdy";
  /** How to read 1,234 and 1.234, where the file doesn't show it. */
  readonly decimal?: "point" | "comma";
}

/** How to read files. Every option may be left out unless a file is ambiguous, and then the error names it. */
export interface ReadOptions extends RowOptions, JobOptions {
  /** For text that is not UTF-8, any name that `TextDecoder` knows. */
  readonly encoding?: string;
  /** The files follow one another in time, in the order given, although each counts from zero. */
  readonly consecutive?: boolean;
  /** The variable that holds the tracks, in a MAT file with several. */
  readonly variable?: string;
}

export function checkOptions({ fps }: RowOptions): void {
  if (fps !== undefined && !(fps > 0 && Number.isFinite(fps))) {
    throw new InputError(`fps is ${fps}, where a number above 0 was expected.`);
  }
}
