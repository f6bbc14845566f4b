import type { Detections } from "@trajnet/preprocess";
import { type Clock, DAY_SECONDS } from "../clock/clock.js";
import { type ClockOptions, type RowClock, type TimedDetections, Timeline } from "../clock/timeline.js";
import { LATE_SECONDS } from "../count/checkpoint.js";
import { RESTART_SECONDS, RowOrder, type Stretch } from "./row-order.js";

/** With no rows for this long, time is taken to pass without them. Any shorter, and a hiccup would cut vehicles in two. */
export const QUIET_SECONDS = 30;
/** The clock of arrival leaves this much delay alone, and works off the rest at this share of real time. */
const [STEADY_SECONDS, SLEW] = [2, 0.5];

/** Where a feed's clock stands, as plain JSON. Times are the counter's, and moments are `origin` more. */
export interface FeedState {
  readonly rowClock: RowClock;
  /** The first origin, which tells this feed's vehicle ids from those of another that also began at frame 0. */
  readonly epoch: number;
  origin: number;
  /** Added to the rows' own times, so that time runs on when a tracker restarts. */
  shift: number;
  /** Counts the breaks, across which no vehicle is followed. */
  run: number;
  /** The latest row's time, the moment of its arrival, and how far time has passed since with no rows. */
  last: number;
  arrival: number;
  passed: number;
}

/** Rows for the counter, with the state that held for them. */
export interface Step extends Readonly<Pick<FeedState, "run" | "origin" | "last">> {
  readonly rows: TimedDetections;
}

export interface FeedClockOptions extends ClockOptions {
  readonly onNotice?: (message: string) => void;
}

/** Rows with no frame and no time take the time of their arrival. */
const timed = (batch: Detections, arrival: number): Detections =>
  batch.t || batch.frame ? batch : { ...batch, t: new Float64Array(batch.id.length).fill(arrival), clock: "utc" };

/** Puts a live feed's rows on one clock that only runs forward, through late rows, restarts and stalls. */
export class FeedClock {
  readonly state: FeedState;
  readonly #timeline: Timeline;
  readonly #byArrival: boolean;
  readonly #order: RowOrder;
  readonly #notice: (message: string) => void;

  /** The state before a feed's first rows. */
  static begin(first: Detections, arrival: number, options: ClockOptions): FeedState {
    const { clock = "relative", utcOffsetSeconds } = timed(first, arrival);
    const timeline = new Timeline({ clock, utcOffsetSeconds }, options);
    const [last] = timeline.place(timed(first, arrival)).t;
    const origin = timeline.clock.dated ? timeline.origin : arrival - last;
    return {
      rowClock: { clock, utcOffsetSeconds },
      epoch: Math.round(origin),
      origin,
      shift: 0,
      run: 0,
      last,
      arrival,
      passed: last,
    };
  }

  constructor(state: FeedState, { onNotice = () => {}, ...options }: FeedClockOptions) {
    this.state = { ...state };
    this.#byArrival = state.rowClock.clock === "relative" && options.start === undefined;
    this.#timeline = new Timeline(this.#byArrival ? { clock: "utc" } : state.rowClock, options, state.last);
    this.#notice = onNotice;
    this.#order = new RowOrder(state.rowClock.clock, state.last - state.shift, (rows, late) => {
      const cause = late ? `came over ${LATE_SECONDS} s late` : "lay far ahead of the rest";
      onNotice(`Skipped ${rows === 1 ? "1 row" : `${rows} rows`} that ${cause}.`);
    });
  }

  get clock(): Clock {
    return this.#timeline.clock;
  }

  /** The moment at which the user says that the recording began. */
  get start(): number | undefined {
    return this.#timeline.start;
  }

  /** While rows are held in doubt, the state alone is not enough to carry on from. */
  get holding(): boolean {
    return this.#order.holding;
  }

  take(batch: Detections, arrival: number): Step[] {
    const waited = Math.max(0, arrival - this.state.arrival);
    const rows = this.#timeline.place(timed(batch, arrival));
    const stretches = this.#order.take(rows, waited);
    return stretches.map((stretch) => this.#step(stretch, arrival));
  }

  end(): Step[] {
    return this.#order.end().map((stretch) => this.#step(stretch, this.state.arrival));
  }

  /** The time that the rows' clock would show at a moment of arrival, had it run on since the last row. */
  timeAt(arrival: number): number {
    return this.state.last + Math.max(0, arrival - this.state.arrival);
  }

  /** Lets time pass with no rows, and returns how far it has. */
  wait(arrival: number): number {
    this.state.passed = Math.max(this.state.passed, this.timeAt(arrival) - QUIET_SECONDS);
    return this.state.passed;
  }

  #step({ rows, resetSeconds }: Stretch, arrival: number): Step {
    const { state } = this;
    const waited = Math.max(0, arrival - state.arrival);
    const afterReset = resetSeconds !== undefined;
    const restarted = afterReset && state.rowClock.clock === "relative";
    if (restarted) state.shift = Math.round(state.last + Math.max(RESTART_SECONDS, resetSeconds) - rows.t[0]);
    const t = state.shift === 0 ? rows.t : rows.t.map((time) => time + state.shift);
    const stalled = t[0] < state.passed - LATE_SECONDS;
    if (afterReset)
      this.#notice(restarted ? "The tracker has restarted its frames." : "The feed's clock was set back.");
    if (afterReset || stalled || t[0] - state.last > DAY_SECONDS) {
      state.run++;
      state.last = state.passed = t[0];
      if (this.#byArrival && stalled) state.origin = Math.max(state.origin, arrival - t[0]);
    }
    for (let i = 0; i < t.length; i++) if (t[i] > state.last) state.last = t[i];
    state.passed = Math.max(state.passed, state.last);
    state.arrival = arrival;
    if (this.#byArrival) {
      // A frame rate is never exact, and a thousandth is a minute and a half a day.
      const delay = arrival - state.origin - state.last;
      state.origin += Math.sign(delay) * Math.min(Math.max(0, Math.abs(delay) - STEADY_SECONDS), SLEW * waited);
    }
    return { rows: { ...rows, t }, run: state.run, origin: state.origin, last: state.last };
  }
}
