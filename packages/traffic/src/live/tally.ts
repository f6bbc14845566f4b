import { BIN_SECONDS } from "../clock/clock.js";
import type { TimedDetections } from "../clock/timeline.js";
import { binStartOf } from "../count/bins.js";
import { LATE_SECONDS } from "../count/checkpoint.js";
import { onClock } from "../count/counted-vehicle.js";
import type { Counter, CounterEvent } from "../count/counter.js";
import { eventWriter, type LiveEvent } from "./events.js";
import type { FeedClock, Step } from "./feed-clock.js";
import type { ClosedBin, LiveBins } from "./live-bins.js";
import { slice } from "./row-order.js";

/** Runs the counter on a feed's steps, and turns what it finds into events and bins. */
export class Tally {
  /** While rows are replayed after a takeover, the bins already hold them and their alerts have been raised. */
  replaying = false;
  readonly #counter: Counter;
  readonly #bins: LiveBins;
  readonly #write: ReturnType<typeof eventWriter>;
  readonly #start: number;
  #run: number;
  #origin: number;
  #nextSecond = -Infinity;
  #misfitBin = -Infinity;
  #events: LiveEvent[] = [];

  constructor(parts: { camera: string; counter: Counter; bins: LiveBins; feed: FeedClock; run: number }) {
    const { camera, feed } = parts;
    this.#counter = parts.counter;
    this.#bins = parts.bins;
    this.#run = parts.run;
    this.#write = eventWriter(camera, feed.clock, feed.state.epoch);
    this.#start = feed.start ?? -Infinity;
    this.#origin = feed.state.origin;
  }

  takeEvents(): LiveEvent[] {
    return this.#events.splice(0);
  }

  step({ rows, run, origin, last }: Step): void {
    if (run < this.#run) return;
    if (run > this.#run) {
      this.#nextSecond = -Infinity;
      this.#record(this.#counter.finish());
      this.#emit(this.#bins.resume(origin + rows.t[0]));
    }
    this.#run = run;
    this.#origin = origin;
    // A bin that is due is tried after the first row of each second, so the order of events is the same in any batching.
    const { t } = rows;
    let from = 0;
    for (let i = 0; i < t.length; i++) {
      if (t[i] < this.#nextSecond) continue;
      this.#nextSecond = Math.floor(t[i]) + 1;
      if (origin + t[i] < this.#bins.next + BIN_SECONDS) continue;
      this.#count(slice(rows, from, i + 1), t[i]);
      this.advance(t[i]);
      from = i + 1;
    }
    if (from < t.length) this.#count(slice(rows, from, t.length), last);
  }

  /** Lets the counter's time pass, and closes the bins that are then final. */
  advance(time: number): void {
    this.#record(this.#counter.advance(time));
    if (this.replaying || binStartOf(this.#origin + time) <= this.#bins.next) return;
    // After a break, the counter holds nothing and its clock stands until the next object is seen.
    const standing = Math.abs(this.#counter.time - time) > LATE_SECONDS;
    const settled = (standing ? time : this.#counter.openSince) - LATE_SECONDS;
    this.#emit(this.#bins.closeUntil(this.#origin + settled));
  }

  finish(): void {
    this.#record(this.#counter.finish());
    this.#emit(this.#bins.finish());
  }

  #count(rows: TimedDetections, last: number): void {
    this.#record(this.#counter.push(rows));
    // An empty frame has no row for the counter to take its time from.
    this.#record(this.#counter.advance(last));
    if (!this.replaying) this.#bins.hear(this.#origin + rows.t[0], this.#origin + last);
  }

  #record(found: readonly CounterEvent[]): void {
    if (found.length === 0) return;
    for (const event of found) {
      if (event.type === "vehicle") {
        const vehicle = onClock(event.vehicle, this.#origin, (moment) => moment >= this.#start);
        // The clock of arrival may have been eased back since a bin closed.
        const placed =
          vehicle.time < this.#bins.next && vehicle.time >= this.#start
            ? { ...vehicle, time: this.#bins.next }
            : vehicle;
        this.#bins.add(placed);
        this.#events.push(this.#write.vehicle(placed));
      } else if (!this.replaying) this.#events.push(this.#write.alert(event.alert, this.#origin));
    }
    const misfit = this.#counter.misfit();
    const moment = this.#origin + this.#counter.time;
    if (misfit === null || binStartOf(moment) === this.#misfitBin) return;
    this.#misfitBin = binStartOf(moment);
    this.#events.push(this.#write.misfit(misfit, this.#misfitBin, moment));
  }

  #emit(bins: readonly ClosedBin[]): void {
    for (const bin of bins) this.#events.push(this.#write.bin(bin, this.#run));
  }
}
