import { type Detections, detectionsIntoSpace } from "@trajnet/preprocess";
import type { Alert } from "../alerts/alert.js";
import { Repairer } from "../repair/repairer.js";
import { isUsable, rowTimes } from "../repair/row-times.js";

import type { Site } from "../site.js";
import type { Vehicle } from "../vehicle.js";
import { type Assigner, loadAssigner } from "./assign.js";
import { alreadyEmitted, type Checkpoint, LATE_SECONDS } from "./checkpoint.js";
import { Clerk } from "./clerk.js";

export type CounterEvent =
  { readonly type: "vehicle"; readonly vehicle: Vehicle } | { readonly type: "alert"; readonly alert: Alert };

export interface CounterOptions {
  /** For rows with frames and no times. The site's own by default. */
  readonly fps?: number;
  /** Our name for each of the tracker's classes, as in `{ 2: "car" }`, on top of the site's own. */
  readonly classes?: Readonly<Record<string, string>>;
  /** Takes over from the counter that made this checkpoint. Push the rows again from its `openSince`. */
  readonly resume?: Checkpoint;
}

/**
 * Makes a counter for a known site.
 *
 * @example
 * const counter = await createCounter(site);
 * for await (const batch of batches) console.log(counter.push(batch));
 * console.log(counter.finish());
 */
export async function createCounter(site: Site, options: CounterOptions = {}): Promise<Counter> {
  return new Counter(site, await loadAssigner(site), options);
}

/**
 * Takes detections in time order, and gives vehicles and alerts. It holds only the vehicles in view, or hidden in it,
 * and its events don't depend on how the rows are batched.
 */
export class Counter {
  readonly #site: Site;
  readonly #fps: number | undefined;
  readonly #clerk: Clerk;
  readonly #repairer: Repairer;
  #resume: Checkpoint | undefined;
  #alreadyEmitted: ReturnType<typeof alreadyEmitted> | undefined;
  #time = -Infinity;
  #finished = false;
  #lateRows = 0;

  constructor(site: Site, assigner: Assigner, { fps = site.fps, classes, resume }: CounterOptions) {
    this.#site = site;
    this.#fps = fps;
    this.#resume = resume;
    this.#alreadyEmitted = resume && alreadyEmitted(resume);
    this.#clerk = new Clerk(site, assigner);
    this.#repairer = new Repairer({
      scale: site.scale,
      roads: { paths: assigner.paths, looseEnds: site.looseEnds },
      classes: { ...site.classes, ...classes },
      onTick: (chains) => this.#clerk.watch(chains),
      onClose: (chain) => this.#clerk.record(chain),
    });
    for (const parked of resume?.parked ?? []) this.#repairer.park(parked);
  }

  /** The time of the latest row, or of the latest `advance`. */
  get time(): number {
    return this.#time;
  }

  /** The first time of the oldest vehicle still open, or `time` if none is. Every earlier vehicle has been emitted. */
  get openSince(): number {
    return this.#repairer.openPieces.reduce((oldest, { start }) => Math.min(oldest, start), this.#time);
  }

  /** How many rows were dropped for coming more than a second after later ones. */
  get lateRows(): number {
    return this.#lateRows;
  }

  push(detections: Detections): CounterEvent[] {
    const batch = detectionsIntoSpace(detections, this.#site.space);
    const { id, x, y, source = "" } = batch;
    const times = rowTimes(batch, this.#fps);
    for (let i = 0; i < id.length; i++) {
      const t = times[i];
      if (!isUsable(t, x[i], y[i])) continue;
      if (t > this.#time || this.#finished) this.#time = t;
      this.#finished = false;
      if (t < this.#time - LATE_SECONDS) this.#lateRows++;
      else if (!this.#alreadyEmitted?.(source, id[i], t)) this.#repairer.addRow(batch, i, t);
    }
    return this.#clerk.takeEvents();
  }

  /** Lets the time pass with no rows, up to `seconds` on the rows' clock. */
  advance(seconds: number): CounterEvent[] {
    if (seconds > this.#time && !this.#finished) {
      this.#time = seconds;
      this.#repairer.advance(seconds);
    }
    return this.#clerk.takeEvents();
  }

  /** Closes every open vehicle. Rows may follow, from any time and with any ids, as when a tracker restarts. */
  finish(): CounterEvent[] {
    this.#repairer.finish();
    this.#finished = true;
    this.#resume = this.#alreadyEmitted = undefined;
    return this.#clerk.takeEvents();
  }

  checkpoint(): Checkpoint {
    // Until the replay has caught up, this counter knows less than the one before it did.
    if (this.#resume && this.#time <= this.#resume.time) return this.#resume;
    const open = this.#repairer.openPieces.map(({ source, id, start }) => [source, id, start] as const);
    return { time: this.#time, openSince: this.openSince, open, parked: this.#repairer.parked };
  }

  /** A sentence if, since the last call, the tracks have failed to fit the site, as when the camera has moved. */
  misfit(): string | null {
    return this.#clerk.fit.take();
  }
}
