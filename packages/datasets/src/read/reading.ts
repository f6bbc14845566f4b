import { InputError } from "@trajnet/preprocess";
import type { Findings } from "./findings.js";
import type { ReadOptions } from "./options.js";

/** What a format's reader knows of its job. */
export interface Reading {
  readonly name: string;
  readonly options: ReadOptions;
  readonly findings: Findings;
  /** The id to use if the file is one track with no id column. */
  readonly trackId?: string;
  /** The file came with others or from a folder, so it is no surprise if it holds a single track. */
  readonly inCompany?: boolean;
  /** Set on a live feed, where a malformed line is reported here and skipped. In a file it stops the job. */
  readonly onSkip?: (message: string) => void;
  /** The readers' answers. */
  readonly facts: {
    isTable?: boolean;
    /** Each id is one whole track by the format's rules, however long its pauses. */
    wholeTracks?: boolean;
    /** The file has no id column, and is one track. */
    singleTrack?: boolean;
    /** The recording that the file is a part of, where several files share their ids. */
    recording?: string;
    /** Seconds at which the recording starts and ends, where the file states them. */
    period?: readonly [number, number];
  };
}

/** Stops a file at a malformed line. A live feed reports it, and goes on. */
export function refuse({ name, findings, onSkip }: Reading, place: string, problem: string): void {
  const message = `${name}, ${place}: ${problem}.`;
  if (onSkip === undefined) throw new InputError(message);
  findings.skip("something malformed", `${name}, ${place}`);
  onSkip(message);
}
