import type { Detections } from "@trajnet/preprocess";
import { BIN_SECONDS } from "../clock/clock.js";
import { Timeline } from "../clock/timeline.js";
import { type Checkpoint, LATE_SECONDS } from "../count/checkpoint.js";
import { type Counter, createCounter } from "../count/counter.js";
import type { Site } from "../site.js";
import type { LiveEvent } from "./events.js";
import { FeedClock, type FeedClockOptions, type FeedState } from "./feed-clock.js";
import { detectionsOf, type Frame } from "./frame.js";
import { type BinsState, LiveBins } from "./live-bins.js";
import { Tally } from "./tally.js";

export interface WatchOptions extends FeedClockOptions {
  /** The name in every event. Default `camera`. */
  readonly camera?: string;
  /** What the tracker's class names or numbers mean, on top of the site's own. */
  readonly classes?: Readonly<Record<string, string>>;
  /** Takes over from the watcher that made this. Give every input again from its `replayFrom`, with the same receipts. */
  readonly resume?: WatchCheckpoint;
}

/** How an input came. */
export interface Receipt {
  /** When, in seconds from the Unix epoch. Default: now. */
  readonly arrival?: number;
  /** Its rising number in a log that can be replayed. Only checkpoints need it. */
  readonly position?: number;
}

/** All that another watcher needs to carry on, as plain JSON. */
export interface WatchCheckpoint {
  readonly version: 1;
  /** The position of the first input to give again, and the feed's clock just before it. */
  readonly replayFrom: number;
  readonly feed: FeedState;
  /** The position of the last input taken, and the state just after it. */
  readonly position: number;
  readonly run: number;
  readonly counter: Checkpoint;
  readonly bins: BinsState;
}

/** A place in the log from which the feed's clock can carry on. */
type Mark = Pick<WatchCheckpoint, "replayFrom" | "feed">;

/**
 * Makes a watcher for a known site: detections go in as they come, and events come out.
 *
 * @example
 * const watcher = await watchTraffic(site, { camera: "main-street", fps: 30 });
 * for (const event of watcher.pushFrame({ frame: 1, objects: [{ id: 7, x: 640, y: 360 }] })) console.log(event);
 */
export async function watchTraffic(site: Site, options: WatchOptions = {}): Promise<Watcher> {
  const { fps = site.fps, timeZone = site.timeZone, classes, resume } = options;
  const settings = { ...options, fps, timeZone };
  // A mistake in the options shows now, and not when the first vehicle comes.
  new Timeline({}, settings);
  return new Watcher(await createCounter(site, { classes, resume: resume?.counter }), settings);
}

/** Follows one camera, through the same counter as a count of files. Each method returns the events that are now due. */
export class Watcher {
  readonly #counter: Counter;
  readonly #options: WatchOptions;
  #parts: { feed: FeedClock; bins: LiveBins; tally: Tally } | undefined;
  #marks: Mark[] = [];
  #position: number | undefined;

  constructor(counter: Counter, options: WatchOptions) {
    this.#counter = counter;
    this.#options = options;
    if (options.resume) this.#parts = this.#assemble(options.resume.feed, options.resume);
  }

  /** Takes one frame. Give empty ones too: they show that the road is quiet and the camera is not down. */
  pushFrame(frame: Frame, receipt?: Receipt): LiveEvent[] {
    return this.push([detectionsOf(frame)], receipt);
  }

  /** Takes the rows that arrived together. No rows at all are a sign of life. */
  push(batches: readonly Detections[], { arrival = Date.now() / 1000, position }: Receipt = {}): LiveEvent[] {
    const filled = batches.filter(({ id }) => id.length > 0);
    if (filled.length > 0) this.#parts ??= this.#assemble(FeedClock.begin(filled[0], arrival, this.#options));
    if (!this.#parts) return [];
    const { feed, bins, tally } = this.#parts;
    this.#reach(position);
    for (const batch of filled) for (const step of feed.take(batch, arrival)) tally.step(step);
    if (filled.length === 0 && !tally.replaying) {
      const moment = feed.state.origin + feed.timeAt(arrival);
      bins.hear(moment, moment);
    }
    return tally.takeEvents();
  }

  /** Lets time pass. Call it every second or so, in case the feed falls silent, but not while input waits to be read. */
  tick({ arrival = Date.now() / 1000, position }: Receipt = {}): LiveEvent[] {
    if (!this.#parts) return [];
    const { feed, bins, tally } = this.#parts;
    this.#reach(position);
    if (!tally.replaying) bins.listen(feed.state.origin + feed.timeAt(arrival));
    tally.advance(feed.wait(arrival));
    return tally.takeEvents();
  }

  /** Ends the feed: gives the vehicles still in view, and the last bin as far as it went. */
  finish(): LiveEvent[] {
    if (!this.#parts) return [];
    const { feed, tally } = this.#parts;
    for (const step of feed.end()) tally.step(step);
    tally.finish();
    this.#parts = undefined;
    this.#marks = [];
    return tally.takeEvents();
  }

  /** Undefined until rows have come with a position. Store it only once the events so far are safe. */
  checkpoint(): WatchCheckpoint | undefined {
    if (!this.#parts || this.#position === undefined || this.#parts.tally.replaying) return this.#options.resume;
    const { feed, bins } = this.#parts;
    this.#forgetMarks(feed);
    const counter = this.#counter.checkpoint();
    return { version: 1, ...this.#marks[0], position: this.#position, run: feed.state.run, counter, bins: bins.state };
  }

  #assemble(state: FeedState, resume?: WatchCheckpoint) {
    const { camera = "camera", onNotice } = this.#options;
    const feed = new FeedClock(state, { ...this.#options, onNotice: (text) => tally.replaying || onNotice?.(text) });
    const first = state.origin + state.last;
    // A watcher that joins a feed long after its start has not heard the time between.
    const from = feed.start !== undefined && first - feed.start < BIN_SECONDS ? feed.start : first;
    const bins = new LiveBins(resume?.bins ?? LiveBins.begin(from));
    const tally: Tally = new Tally({ camera, counter: this.#counter, bins, feed, run: resume?.run ?? 0 });
    return { feed, bins, tally };
  }

  #reach(position: number | undefined): void {
    if (position === undefined || !this.#parts) return;
    const { feed, tally } = this.#parts;
    this.#position = position;
    tally.replaying = position <= (this.#options.resume?.position ?? -Infinity);
    const latest = this.#marks.at(-1)?.feed;
    if (feed.holding || (latest?.run === feed.state.run && feed.state.passed - latest.passed < 1)) return;
    this.#marks.push({ replayFrom: position, feed: { ...feed.state } });
    if (!tally.replaying) this.#forgetMarks(feed);
  }

  /** Keeps the marks from the last one before any row of an open vehicle. */
  #forgetMarks({ state }: FeedClock): void {
    const needed = this.#counter.openSince - LATE_SECONDS;
    const last = this.#marks.findLastIndex(({ feed }) => feed.run < state.run || feed.last < needed);
    this.#marks.splice(0, Math.max(0, last));
  }
}
