import { type Detections, InputError } from "@trajnet/preprocess";
import { FixedOffsetZone } from "luxon";
import { rowTimes } from "../repair/row-times.js";
import { BIN_SECONDS, Clock, zoneNamed } from "./clock.js";
import { parseDate, parseMoment } from "./parse-moment.js";

/** Rows may be this far out of order before a step back is taken for the clocks going back. */
const DISORDER_SECONDS = 120;

export interface ClockOptions {
  /** Frames a second, for rows that have frames and no times. */
  readonly fps?: number;
  /**
   * When the recording began, such as `2025-06-03T07:00`. It is the time of frame 0 or second 0, for rows with no clock
   * of their own.
   */
  readonly start?: string;
  /** The site's zone, such as `America/Toronto` or `+02:00`. */
  readonly timeZone?: string;
}

/** What a timeline needs to know of its rows. */
export type RowClock = Pick<Detections, "clock" | "utcOffsetSeconds">;

/** Rows with a time that only runs forward, which is what the counter takes. */
export type TimedDetections = Detections & { readonly t: Float64Array };

/** Gives rows a steady time in seconds, whatever clock they carry, and knows which moment each such time is. */
export class Timeline {
  readonly clock: Clock;
  /** The moment of the rows' time 0. */
  readonly origin: number;
  /** The moment at which the user says that the recording began. */
  readonly start: number | undefined;
  readonly #fps: number | undefined;
  readonly #wallClockRows: boolean;
  #previous: number;
  #steadyBin = Number.NaN;
  #steadyOffset = 0;

  /** `from` is a time just before the first row, which tells the two showings of a repeated hour apart. */
  constructor({ clock = "relative", utcOffsetSeconds }: RowClock, options: ClockOptions, from = -Infinity) {
    const { start, timeZone, fps } = options;
    const startDate = start === undefined ? undefined : parseDate(start);
    if (start !== undefined && !startDate) {
      throw new InputError(`--start is "${start}", where a date and time such as 2025-06-03T07:00 was expected.`);
    }
    const fileZone = clock === "utc" ? FixedOffsetZone.instance((utcOffsetSeconds ?? 0) / 60) : undefined;
    const statedZone = timeZone === undefined ? undefined : zoneNamed(timeZone);
    const zone = statedZone ?? (utcOffsetSeconds ? fileZone : (startDate?.zone ?? fileZone));
    this.clock = new Clock({ dated: clock !== "relative" || start !== undefined, zone });
    this.start =
      start === undefined ? undefined : parseMoment(start, { option: "--start", clock: this.clock, start: 0 });
    this.origin = clock === "relative" ? (this.start ?? 0) : 0;
    this.#fps = fps;
    this.#wallClockRows = clock === "local" && zone !== undefined;
    this.#previous = from;
  }

  /** The same rows, with `t` set. Give batches in the order of their source. */
  place(batch: Detections): TimedDetections {
    const t = rowTimes(batch, this.#fps);
    return { ...batch, t: this.#wallClockRows ? t.map((wall) => this.#momentAt(wall)) : t };
  }

  #momentAt(wall: number): number {
    const bin = Math.floor(wall / BIN_SECONDS);
    if (bin !== this.#steadyBin) {
      const moments = this.clock.momentsAt(wall);
      if (moments.length === 0) {
        const shown = new Clock({ dated: true }).stamp(wall);
        throw new InputError(
          `A row's time is ${shown}, which the clocks in ${this.clock.timeZone} skip. Check --time-zone.`,
        );
      }
      const repeated = moments.length > 1 && moments[0] < this.#previous - DISORDER_SECONDS;
      this.#steadyOffset = Math.round(wall - moments[repeated ? 1 : 0]);
      this.#steadyBin = bin;
    }
    // Within a repeated bin, only a step back shows that the second pass has begun.
    if (wall - this.#steadyOffset < this.#previous - DISORDER_SECONDS) {
      this.#steadyOffset = Math.round(wall - (this.clock.momentsAt(wall).at(-1) ?? wall));
    }
    this.#previous = wall - this.#steadyOffset;
    return this.#previous;
  }
}
