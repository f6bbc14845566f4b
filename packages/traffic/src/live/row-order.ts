import { DAY_SECONDS } from "../clock/clock.js";
import type { RowClock, TimedDetections } from "../clock/timeline.js";
import { LATE_SECONDS } from "../count/checkpoint.js";

/** A row this much further ahead than the wait for it explains is a jump, which the next frame must confirm. */
const JUMP_SECONDS = 60;
/** A step back is believed after this many seconds of rows: fewer if it looks like a tracker's restart. */
const [RESET_PATIENCE, RESTART_PATIENCE] = [60, 10];
/** No tracker restarts quicker than this. */
export const RESTART_SECONDS = 2;

/** Rows that follow on from one another. */
export interface Stretch {
  readonly rows: TimedDetections;
  /** Set if the clock went back just before them: the seconds for which no rows came. */
  readonly resetSeconds?: number;
}

/**
 * Keeps a feed's rows in time order. Rows that are out of step are held: if the feed carries on from them, its clock has
 * jumped, and if it carries on from where it was, they were late or stray and are dropped.
 */
export class RowOrder {
  /** The time of the latest row let through. */
  last: number;
  readonly #clock: RowClock["clock"];
  readonly #onDrop: (rows: number, late: boolean) => void;
  #held: TimedDetections[] = [];
  #heldFrom = 0;
  #heldTo = 0;
  #waitedForHeld = 0;

  constructor(clock: RowClock["clock"], last: number, onDrop: (rows: number, late: boolean) => void) {
    this.#clock = clock;
    this.last = last;
    this.#onDrop = onDrop;
  }

  get holding(): boolean {
    return this.#held.length > 0;
  }

  /** `waited` is the seconds since rows were last let through. */
  take(batch: TimedDetections, waited: number): Stretch[] {
    const { t } = batch;
    const stretches: Stretch[] = [];
    for (let from = 0, to = 0; from < t.length; from = to) {
      while (to < t.length && t[to] >= this.last - LATE_SECONDS && t[to] <= this.last + waited + JUMP_SECONDS) {
        if (t[to] > this.last) this.last = t[to];
        to++;
      }
      if (to > from) {
        this.#drop();
        stretches.push({ rows: slice(batch, from, to) });
        continue;
      }
      const time = t[from];
      while (++to < t.length && t[to] === time);
      const ahead = time > this.last;
      const follows = ahead === this.#heldFrom > this.last && time >= this.#heldTo - LATE_SECONDS;
      if (!follows || !this.holding) {
        this.#drop();
        this.#heldFrom = this.#heldTo = time;
        this.#waitedForHeld = waited;
      }
      const confirmed = ahead ? time > this.#heldFrom : time - this.#heldFrom >= this.#patience(this.#waitedForHeld);
      if (confirmed) {
        stretches.push(...this.#release());
        // These rows are judged again, against the ones just let through.
        to = from;
      } else {
        this.#heldTo = Math.max(this.#heldTo, time);
        // A step back that will never be believed need not be kept.
        if (ahead || this.#patience(this.#waitedForHeld) < Infinity) this.#held.push(slice(batch, from, to));
        else this.#onDrop(to - from, true);
      }
    }
    return stretches;
  }

  /** Ends the feed. Nothing has contradicted a jump ahead, or a restart, however sudden. */
  end(): Stretch[] {
    const span = this.#heldTo - this.#heldFrom;
    if (this.#heldFrom < this.last && span < this.#patience(this.#waitedForHeld + RESTART_SECONDS)) this.#drop();
    return this.holding ? this.#release() : [];
  }

  #patience(waited: number): number {
    const time = this.#heldFrom;
    // A true clock never goes back, so such rows are being sent again, unless the rows before them were far wrong.
    if (this.#clock === "utc" && this.last - time < DAY_SECONDS) return Infinity;
    const nearStart = this.#clock === "relative" && time < this.last / 2 && time < waited + JUMP_SECONDS;
    return nearStart && waited >= RESTART_SECONDS ? RESTART_PATIENCE : RESET_PATIENCE;
  }

  #release(): Stretch[] {
    const back = this.#heldFrom < this.last;
    this.last = this.#heldTo;
    return this.#held
      .splice(0)
      .map((rows, i) => (back && i === 0 ? { rows, resetSeconds: this.#waitedForHeld } : { rows }));
  }

  #drop(): void {
    if (!this.holding) return;
    const rows = this.#held.splice(0).reduce((sum, { t }) => sum + t.length, 0);
    this.#onDrop(rows, this.#heldFrom < this.last);
  }
}

export function slice(batch: TimedDetections, from: number, to: number): TimedDetections {
  if (to - from === batch.t.length) return batch;
  const columns = Object.entries(batch).filter(([, value]) => Array.isArray(value) || value instanceof Float64Array);
  return { ...batch, ...Object.fromEntries(columns.map(([name, column]) => [name, column.slice(from, to)])) };
}
