import { InputError } from "@trajnet/preprocess";
import { BIN_SECONDS, DAY_SECONDS } from "./clock.js";
import { parseMoment } from "./parse-moment.js";
import type { Timeline } from "./timeline.js";

/** The longest period that one count may span. A longer one usually means that a row has a wrong date. */
const MOST_DAYS = 100;

/** An edge of the recording that is this near a bin's edge may be moved to it, if rows pause as long elsewhere. */
const LONGEST_SNAP_SECONDS = 60;

/** From one moment up to another. */
export interface Period {
  readonly start: number;
  readonly end: number;
}

/** When the camera was recording: from `start` to `end`, bar the outages. */
export interface Recording extends Period {
  /** Whether each edge was read off the rows, as the user gave none. */
  readonly startAssumed: boolean;
  readonly endAssumed: boolean;
  /** In order, and apart. An assumed one is a silence of over a day, in a recording with no stated end. */
  readonly outages: readonly (Period & { readonly assumed: boolean })[];
  /** Spells of a bin or longer with no rows, which are taken to have had no traffic. */
  readonly silences: readonly Period[];
}

export interface RecordingOptions {
  /** When the recording ended: a date and time, a time alone, or seconds from the start. */
  readonly end?: string;
  /** When nothing was recorded, each as `FROM/TO` in the forms that `end` takes. */
  readonly outages?: readonly string[];
}

/** Watches the times of rows go by, and joins them with what the user stated into a {@link Recording}. */
export class RecordingLog {
  readonly #timeline: Timeline;
  readonly #start: number;
  readonly #end: number | undefined;
  readonly #outages: Period[];
  readonly #first: number;
  readonly #silences: Period[] = [];
  #last: number;
  #longestPause = 0;

  constructor(timeline: Timeline, firstTime: number, { end, outages = [] }: RecordingOptions) {
    const { clock, origin } = timeline;
    this.#timeline = timeline;
    this.#first = this.#last = origin + firstTime;
    // A video's own time starts at 0, however long the road then stays empty.
    const fromZero = !clock.dated && this.#first >= 0 && this.#first < BIN_SECONDS;
    this.#start = timeline.start ?? (fromZero ? 0 : this.#first);
    const start = clock.dated ? this.#start : 0;
    const period = (option: string, from: number, to: string): Period => {
      const until = parseMoment(to, { option, clock, start, after: from + 1e-3 });
      if (until > from) return { start: from, end: until };
      throw new InputError(`${option} gives an end at ${clock.stamp(until)}, which is not after ${clock.stamp(from)}.`);
    };
    this.#end = end === undefined ? undefined : period("--end", this.#start, end).end;
    this.#outages = outages.map((text) => {
      const [from, to, ...more] = text.split(/\/|\.\.|,| to /);
      if (!to || more.length > 0) {
        throw new InputError(`--outage is "${text}", where two times such as 09:00/09:40 were expected.`);
      }
      // An outage from 07:00 is today's, though the first row came a little later.
      const after = start - BIN_SECONDS;
      return period("--outage", parseMoment(from, { option: "--outage", clock, start, after }), to);
    });
    this.#checkSpan(this.#end ?? this.#first);
  }

  /** Notes the times of more rows, which are in order. */
  see(times: Float64Array): void {
    for (let i = 0; i < times.length; i++) {
      const moment = this.#timeline.origin + times[i];
      const pause = moment - this.#last;
      if (pause <= 0) continue;
      if (pause > this.#longestPause) this.#longestPause = pause;
      if (pause >= BIN_SECONDS) this.#silences.push({ start: this.#last, end: moment });
      this.#last = moment;
    }
    this.#checkSpan(this.#end ?? this.#last);
  }

  recording(): Recording {
    const { clock, start: statedStart } = this.#timeline;
    const reach = Math.min(2 * this.#longestPause, LONGEST_SNAP_SECONDS);
    const snap = (moment: number, round: (bins: number) => number) => {
      const edge = BIN_SECONDS * round(moment / BIN_SECONDS);
      return Math.abs(edge - moment) <= reach ? edge : moment;
    };
    const start = statedStart ?? snap(this.#start, Math.floor);
    const end = this.#end ?? snap(this.#last, Math.ceil);
    if (this.#last < start || this.#first > end) {
      const [first, last] = [this.#first, this.#last].map((moment) => clock.stamp(moment));
      throw new InputError(`The rows run from ${first} to ${last}, so none lies between --start and --end.`);
    }

    const inside = ({ start: from, end: to }: Period) => ({ start: Math.max(from, start), end: Math.min(to, end) });
    const stated = this.#outages.map(inside);
    const stray = stated.findIndex((outage) => outage.end <= outage.start);
    if (stray >= 0) {
      const [from, to] = [this.#outages[stray], { start, end }].map(
        (p) => `${clock.stamp(p.start)}/${clock.stamp(p.end)}`,
      );
      throw new InputError(`--outage ${from} lies outside the recording, ${to}.`);
    }
    const quiet = [{ start, end: this.#first }, ...this.#silences, { start: this.#last, end }]
      .map(inside)
      .flatMap((silence) => without(silence, stated))
      .filter((silence) => silence.end - silence.start >= BIN_SECONDS);
    const isBreak = (silence: Period) => this.#end === undefined && silence.end - silence.start > DAY_SECONDS;
    // The rows on either side of a break were recorded.
    const breaks = quiet.filter(isBreak).map((gap) => ({ start: gap.start + 1e-3, end: gap.end, assumed: true }));
    const outages = [...joined(stated).map((outage) => ({ ...outage, assumed: false })), ...breaks];
    return {
      start,
      end,
      startAssumed: statedStart === undefined,
      endAssumed: this.#end === undefined,
      outages: outages.sort((a, b) => a.start - b.start),
      silences: quiet.filter((silence) => !isBreak(silence)),
    };
  }

  #checkSpan(end: number): void {
    if (end - this.#start <= MOST_DAYS * DAY_SECONDS) return;
    const [from, to] = [this.#start, end].map((moment) => this.#timeline.clock.stamp(moment));
    throw new InputError(`The recording runs from ${from} to ${to}, and one count spans at most ${MOST_DAYS} days.`);
  }
}

/** Whether the camera was recording at a moment. */
export function isRecorded({ start, end, endAssumed, outages }: Recording, moment: number): boolean {
  const beforeEnd = moment < end || (endAssumed && moment === end);
  return moment >= start && beforeEnd && !outages.some((outage) => moment >= outage.start && moment < outage.end);
}

/** The share of the bin from `binStart` that was recorded. It is 1 only for all of it, and 0 only for none. */
export function coverageOf(recording: Period & { readonly outages: readonly Period[] }, binStart: number): number {
  const bin = { start: Math.max(binStart, recording.start), end: Math.min(binStart + BIN_SECONDS, recording.end) };
  const share = without(bin, recording.outages).reduce((sum, part) => sum + part.end - part.start, 0) / BIN_SECONDS;
  return share === 0 || share === 1 ? share : Math.min(Math.max(Math.round(1000 * share), 1), 999) / 1000;
}

function without(period: Period, holes: readonly Period[]): Period[] {
  const parts: Period[] = [];
  let from = period.start;
  for (const hole of joined(holes)) {
    parts.push({ start: from, end: Math.min(hole.start, period.end) });
    from = Math.max(from, hole.end);
  }
  return [...parts, { start: from, end: period.end }].filter((part) => part.end > part.start);
}

function joined(periods: readonly Period[]): Period[] {
  const apart: { start: number; end: number }[] = [];
  for (const { start, end } of periods.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
