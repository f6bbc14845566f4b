import type { Detections } from "@trajnet/preprocess";
import type { Findings } from "../read/findings.js";
import type { Input } from "../read/inputs.js";
import type { ReadOptions } from "../read/options.js";
import { DAY_SECONDS, type Moment, momentInName } from "../table/dates.js";

/** File names round to the second, and recorders start the next file a moment early. */
const HARMLESS_OVERLAP_SECONDS = 2;
/** Times that begin later than this count from something other than the start of their file. */
const FRESH_START_SECONDS = DAY_SECONDS;

/** A night's step back by an hour is the end of summer time. The rows' order then tells the two passes apart. */
function isClockChange(before: number, after: number): boolean {
  const hoursBack = (before - after) / 3600;
  return hoursBack > 0.5 && hoursBack <= 1 && (after % DAY_SECONDS) / 3600 < 4;
}

/** The range of a column's values, and the least step from one to the next. */
class Span {
  least = Infinity;
  most = -Infinity;
  step = Infinity;
  isAscending = true;
  private last = Number.NaN;

  see(values: Float64Array, isWallClock = false): void {
    let { least, most, step, last, isAscending } = this;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value < least) least = value;
      if (value > most) most = value;
      if (value < last) isAscending &&= isWallClock && isClockChange(last, value);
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
  rows = 0;
  clock: Detections["clock"];
  /** When its recording began, after the shift, where a name or the file itself says so. */
  began?: number;

  constructor(
    readonly input: Input,
    readonly source: string,
  ) {}

  see({ t, frame, clock }: Pick<Detections, "t" | "frame" | "clock">): void {
    if (t) this.seconds.see(t, clock === "local");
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
  for (const part of timed) part.began = part.input.facts.period?.[0];
  const unplaced = timed.filter((part) => !hasDates(part));
  if (options.consecutive) chain(unplaced);
  else placeByName(unplaced);

  const ordered = timed.toSorted((a, b) => a.first - b.first);
  ordered.slice(1).forEach((part, i) => {
    const previous = ordered[i];
    const both = `${previous.name} and ${part.name}`;
    const overlap = previous.last - part.first;
    const isSlight = hasDates(part) && overlap < HARMLESS_OVERLAP_SECONDS && overlap < part.first - previous.first;
    if (part.clock !== previous.clock) onClash(`${both} do not keep time in the same way`, "Read them separately.");
    else if (overlap >= 0 && isSlight) findings.note("overlap", `${both} overlap by ${overlap.toFixed(2)} seconds.`);
    else if (overlap >= 0) onClash(`${both} overlap in time`, remedyFor(part));
  });
  return ordered.length === parts.length ? ordered : [...parts];
}

const hasDates = ({ clock }: Part): boolean => clock === "utc" || clock === "local";

/** From the name of its file or, where a column names the video, from that. */
function startInName({ name, input }: Part): Moment | undefined {
  return momentInName(name.slice(input.name.length)) ?? momentInName(input.name.split(/[\\/]/).at(-1) as string);
}

function remedyFor(part: Part): string {
  if (hasDates(part)) return "Read one camera's files at a time.";
  if (!part.seconds.isSeen && startInName(part)) return "Give --fps, so that the times in their names can place them.";
  return "If they follow one another, give --consecutive, or put each one's start in its name, as in site_2024-05-14_07-30-00.csv.";
}

function placeByName(parts: readonly Part[]): void {
  const named = parts
    .flatMap((part) => {
      const start = part.seconds.isSeen ? startInName(part) : undefined;
      return start ? [{ part, start }] : [];
    })
    .sort((a, b) => a.start.seconds - b.start.seconds);
  // A tracker that runs on from file to file counts from the start of the first.
  const runsOn = named.every(({ part, start }) => part.first >= 0.99 * (start.seconds - named[0].start.seconds));
  if (named[0]?.part.seconds.least > FRESH_START_SECONDS) return;
  for (const { part, start } of named) {
    [part.shift.seconds, part.began, part.clock] = [
      (runsOn ? named[0].start : start).seconds,
      start.seconds,
      start.clock,
    ];
  }
}

/** Starts each part where the one before ends. */
function chain(parts: readonly Part[]): void {
  placeByName(parts.slice(0, 1));
  // A video's frames count from 0 or from 1, and only a row in frame 0 shows which.
  const countsFromZero = parts.some(({ span }) => span.least <= 0);
  const runsOn = parts
    .slice(1)
    .every(({ span }, i) => span.least > parts[i].span.most && span.least - parts[i].span.most < span.least / 10);
  parts.slice(1).forEach((part, i) => {
    const { shift, frames, seconds, clock, last } = parts[i];
    Object.assign(part.shift, shift);
    if (part.seconds.isSeen) [part.clock, part.began] = [clock, last];
    if (runsOn) return;
    if (frames.isSeen) part.shift.frames += frames.most + (countsFromZero ? 1 : 0);
    if (seconds.isSeen)
      part.shift.seconds += seconds.most + (countsFromZero ? Math.min(seconds.step, part.seconds.step, 1) : 0);
  });
}
