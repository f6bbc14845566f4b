import type { Detections, Origin, Space } from "@trajnet/preprocess";

/** Rows that were left out for one reason. */
export interface Skipped {
  /** Completes "rows with …". */
  readonly reason: string;
  readonly count: number;
  /** The file and line of the first. */
  readonly first: string;
}

/** What was understood of the input, and what was left out. */
export interface ReadReport {
  /** Such as "table", "MOTChallenge" or "MAT"; several are joined by commas. */
  readonly format: string;
  readonly files: number;
  /** The column or variable that was used for each key. */
  readonly columns: Readonly<Record<string, string>>;
  readonly space?: Space;
  /** What the times count from. Absent without times. */
  readonly clock?: Detections["clock"];
  /** Frames a second, where given or fixed by the format. */
  readonly fps?: number;
  readonly skippedRows: number;
  readonly skipped: readonly Skipped[];
  /** Sentences on choices that the user should know of. */
  readonly notes: readonly string[];
}

export const NO_ID = "no track id";

/** Collects what the readers of one job find out. */
export class Findings {
  readonly formats = new Set<string>();
  readonly columns: Record<string, string> = {};
  fps?: number;
  /** Of the one projection that all files share. */
  origin?: Origin;
  private readonly notes = new Map<string, string>();
  private readonly skips = new Map<string, { reason: string; count: number; first: string }>();

  skip(reason: string, where: string): void {
    const known = this.skips.get(reason);
    if (known) known.count++;
    else this.skips.set(reason, { reason, count: 1, first: where });
  }

  /** Keeps the first note on each topic, so that a thousand files don't say the same thing. */
  note(topic: string, sentence: string): void {
    if (!this.notes.has(topic)) this.notes.set(topic, sentence);
  }

  found(format: string, columns: Record<string, string>): void {
    this.formats.add(format);
    for (const key in columns) this.columns[key] ??= columns[key];
  }

  report(files: number, { space, clock }: Pick<Detections, "space" | "clock"> = {}): ReadReport {
    const skipped = [...this.skips.values()];
    const skippedRows = skipped.reduce((sum, { count }) => sum + count, 0);
    const { columns, fps } = this;
    const format = [...this.formats].join(", ");
    return { format, files, columns, space, clock, fps, skippedRows, skipped, notes: [...this.notes.values()] };
  }
}
