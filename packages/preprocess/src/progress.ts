/** How far a long job has come. */
export interface Progress {
  /** What is being done, in a word or two: "training", "reading". */
  readonly task: string;
  readonly done: number;
  /** In the same unit as `done`. Absent when the end is unknown, as on standard input. */
  readonly total?: number;
  /** A few words on the state of the job, such as the current loss. */
  readonly detail?: string;
}

/** The options that every long job takes. */
export interface JobOptions {
  readonly onProgress?: (progress: Progress) => void;
  /** Stops the job, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}
