import type { Detections } from "@trajnet/preprocess";
import type { Findings } from "../read/findings.js";
import type { Input } from "../read/inputs.js";
import type { ReadOptions } from "../read/options.js";
import { momentInName } from "../table/dates.js";

/** File names round to the second, and recorders start the next file a moment early. */
const HARMLESS_OVERLAP_SECONDS = 2;
/** Times that begin later than this count from something other than the start of their file. */
const FRESH_START_SECONDS = 24 * 3600;

/** The range of a column's values, and the least step from one to the next. */
class Span {
  least = Infinity;
  most = -Infinity;
  step = Infinity;
  isAscending = true;
  private last = Number.NaN;

  see(values: Float64Array): void {
    let { least, most, step, last, isAscending } = this;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value < least) least = value;
      if (value > most) most = value;
      if (value < last) isAscending = false;
      else if (value > last && value - last < step) step = value - last;
      last = value;
    }
    Object.assign(this, { least, most, step, last, isAscending });
  }

  get isSeen(): boolean {
    return this.least <= this.most;
  }
}

/** The rows of one recording in one file, and where they belong in the study's time. */
export class Part {
  readonly seconds = new Span();
  readonly frames = new Span();
  readonly shift = { seconds: 0, frames: 0 };
  clock: Detections["clock"];
  /** When its recording began, after the shift, where a name or the file itself says so. */
  began?: number;

  constructor(
    readonly input: Input,
    readonly source: string,
  ) {}

  see({ t, frame, clock }: Pick<Detections, "t" | "frame" | "clock">): void {
    if (t) this.seconds.see(t);
    if (frame) this.frames.see(frame);
    this.clock ??= t && (clock ?? "relative");
  }

  /** In seconds if it has them, and otherwise in frames. */
  get span(): Span {
    return this.seconds.isSeen ? this.seconds : this.frames;
  }

  get first(): number {
    return this.span.least + this.shift[this.seconds.isSeen ? "seconds" : "frames"];
  }

  get last(): number {
    return this.first + this.span.most - this.span.least;
  }

  get name(): string {
    return this.source.startsWith(this.input.name) ? this.source : this.input.name;
  }
}

/** Finds each part by its file and source. */
export class Parts {
  readonly all: Part[] = [];
  private readonly known = new Map<string, Part>();

  of(input: Input, source: string): Part {
    const key = `${input.name}\n${source}`;
    if (!this.known.has(key)) this.known.set(key, this.all[this.all.push(new Part(input, source)) - 1]);
    return this.known.get(key) as Part;
  }
}

/**
 * Sets each part's shift, and returns the parts in time order. A start comes from the file's own clock, else from
 * `consecutive`, else from a date and time in its name. `onClash` gets a clause on parts that can't share one timeline,
 * and what would mend it.
 */
export function placeParts(
  parts: readonly Part[],
  options: ReadOptions,
  findings: Findings,
  onClash: (problem: string, remedy: string) => void,
): Part[] {
  const timed = parts.filter(({ span }) => span.isSeen);
  const hasOwnClock = (part: Part): boolean => part.clock === "utc" || part.clock === "local";
  const starts = timed.map(({ input }) => momentInName(input.name.split(/[\\/]/).at(-1) as string));
  const unplaced = timed.filter((part) => !hasOwnClock(part));
  // Times that run on from file to file belong to one clock already, whatever the names say.
  const runsOn =
    unplaced.length > 1 &&
    unplaced
      .toSorted((a, b) => a.first - b.first)
      .every(
        (part, i, all) => i === 0 || (part.first > all[i - 1].last && part.first - all[i - 1].last < part.first / 2),
      );

  timed.forEach((part, i) => {
    const [start, previous] = [starts[i], timed[i - 1]];
    part.began = part.input.facts.period?.[0];
    if (hasOwnClock(part)) return;
    if (previous && (options.consecutive || runsOn)) follow(part, previous, runsOn);
    else if (start && part.seconds.isSeen && part.seconds.least < FRESH_START_SECONDS) {
      [part.shift.seconds, part.began, part.clock] = [start.seconds, start.seconds, start.clock];
    }
  });

  const ordered = timed.toSorted((a, b) => a.first - b.first);
  for (const [i, part] of ordered.entries()) {
    const previous = ordered[i - 1];
    if (previous === undefined) continue;
    const both = `${previous.name} and ${part.name}`;
    const overlap = previous.last - part.first;
    if (part.clock !== previous.clock) {
      onClash(`${both} do not keep time in the same way`, "Read them separately.");
    } else if (
      overlap >= 0 &&
      hasOwnClock(part) &&
      overlap < HARMLESS_OVERLAP_SECONDS &&
      part.first - previous.first > overlap
    ) {
      findings.note("overlap", `${both} overlap by ${overlap.toFixed(2)} seconds.`);
    } else if (overlap >= 0) {
      const needsRate = !part.seconds.isSeen && starts.every(Boolean);
      const remedy = needsRate
        ? "Give --fps, so that the times in their names can place them."
        : "If they follow one another, give --consecutive, or put each one's start in its name, as in site_2024-05-14_07-30-00.csv.";
      onClash(`${both} overlap in time`, hasOwnClock(part) ? "Read one camera's files at a time." : remedy);
    }
  }
  return ordered.length === parts.length ? ordered : [...parts];
}

/** Starts a part where the one before ends. */
function follow(part: Part, previous: Part, runsOn: boolean): void {
  if (part.seconds.isSeen) part.clock = previous.clock;
  Object.assign(part.shift, previous.shift);
  if (runsOn) return;
  // A video's frames count from 0 or from 1, and only a row in frame 0 shows which.
  const countsFromZero = Math.min(part.span.least, previous.span.least) <= 0;
  part.shift.frames += previous.frames.isSeen ? previous.frames.most + (countsFromZero ? 1 : 0) : 0;
  const step = Math.min(previous.seconds.step, part.seconds.step, 1);
  part.shift.seconds += previous.seconds.isSeen ? previous.seconds.most + (countsFromZero ? step : 0) : 0;
}
