import { type Detections, InputError, type JobOptions } from "@trajnet/preprocess";
import type { Alert } from "./alerts/alert.js";
import { BIN_SECONDS, type Clock } from "./clock/clock.js";
import { coverageOf, isRecorded, type Recording, RecordingLog, type RecordingOptions } from "./clock/recording.js";
import { type ClockOptions, type TimedDetections, Timeline } from "./clock/timeline.js";
import { type Bin, binStartOf, motorVolume, OpenBins } from "./count/bins.js";
import { type CountedVehicle, onClock } from "./count/counted-vehicle.js";
import { type CounterEvent, createCounter } from "./count/counter.js";
import { type CountedMovement, countedMovements } from "./count/movements.js";
import { findPeakHours, type PeakHour } from "./count/peak-hour.js";
import { learnSite } from "./learn-site.js";
import type { Site } from "./site.js";
import type { Vehicle } from "./vehicle.js";

type Batches = Iterable<Detections> | AsyncIterable<Detections>;

export interface CountOptions extends ClockOptions, RecordingOptions, JobOptions {
  /** A site learnt earlier, whose settings are then the defaults. Without one, it is learnt from these rows. */
  readonly site?: Site;
  /** Degrees clockwise from the top of the picture or map. It gives the movements their compass names. */
  readonly north?: number;
  /** The way that y points, for plain x and y columns. */
  readonly yAxis?: "up" | "down";
  /** What the tracker's own class names or numbers mean, such as `{ 2: "car" }`. */
  readonly classes?: Readonly<Record<string, string>>;
  readonly seed?: number;
}

/** A finished count. All of its times are moments, which `clock.stamp` shows. */
export interface TrafficCount {
  readonly site: Site;
  readonly clock: Clock;
  readonly recording: Recording;
  readonly movements: readonly CountedMovement[];
  /** Everything that was tracked, counted or not, in order of time. */
  readonly vehicles: readonly CountedVehicle[];
  readonly alerts: readonly Alert[];
  /** Every bin from the start to the end, with or without data. */
  readonly bins: readonly Bin[];
  readonly peakHours: readonly PeakHour[];
}

/**
 * Does the whole job: learns the site unless one is given, repairs and assigns every vehicle, and bins the counts.
 * Rows come in time order. Learning reads the first of them, and counting then starts again from the top.
 *
 * @example
 * const count = await countTraffic(readDetections(["tracks.csv"]), { fps: 10, north: 109, start: "2025-06-03T07:00" });
 * count.peakHours[0]; // { period: "morning", volume: 1236, factor: 0.93, … }
 */
export async function countTraffic(batches: Batches, options: CountOptions = {}): Promise<TrafficCount> {
  const { onProgress, signal, seed } = options;
  const { fps = options.site?.fps, timeZone = options.site?.timeZone } = options;
  const classes = (options.classes ?? options.site?.classes) && { ...options.site?.classes, ...options.classes };
  const settings = { ...options, fps, timeZone, classes };
  // A generator runs only once, so its rows are kept for the second pass.
  const rows = !options.site && "next" in batches ? await collect(batches) : batches;
  const { north, yAxis } = options;
  const site = options.site
    ? withSettings(options.site, settings)
    : await learnSite(new Pass(rows, settings), { fps, timeZone, classes, north, yAxis, seed, onProgress, signal });

  const counter = await createCounter(site);
  const found: Vehicle[] = [];
  const alerts: Alert[] = [];
  const keep = (events: readonly CounterEvent[]) => {
    for (const event of events) event.type === "vehicle" ? found.push(event.vehicle) : alerts.push(event.alert);
    if (counter.lateRows > 0) throw new InputError("The rows are not in time order, which counting needs.");
    const misfit = counter.misfit();
    if (misfit) throw new InputError(misfit);
  };
  const pass = new Pass(rows, settings);
  let done = 0;
  for await (const batch of pass) {
    keep(counter.push(batch));
    done += batch.t.length;
    onProgress?.({ task: "counting", done });
  }
  keep(counter.finish());
  return binned({ site, ...pass.result(), found, alerts });
}

/** One reading of the rows, which puts them on a timeline and notes when they were recorded. */
class Pass implements AsyncIterable<TimedDetections> {
  readonly #batches: Batches;
  readonly #options: CountOptions;
  #begun: { timeline: Timeline; log: RecordingLog } | undefined;

  constructor(batches: Batches, options: CountOptions) {
    this.#batches = batches;
    this.#options = options;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<TimedDetections> {
    for await (const batch of this.#batches) {
      this.#options.signal?.throwIfAborted();
      if (batch.id.length === 0) continue;
      const timeline = this.#begun?.timeline ?? new Timeline(batch, this.#options);
      const placed = timeline.place(batch);
      this.#begun ??= { timeline, log: new RecordingLog(timeline, placed.t[0], this.#options) };
      this.#begun.log.see(placed.t);
      yield placed;
    }
  }

  result(): { timeline: Timeline; recording: Recording } {
    if (!this.#begun) throw new InputError("There are no rows to count.");
    return { timeline: this.#begun.timeline, recording: this.#begun.log.recording() };
  }
}

async function collect(batches: Batches): Promise<Detections[]> {
  const kept: Detections[] = [];
  for await (const batch of batches) kept.push(batch);
  return kept;
}

function withSettings(site: Site, { north, yAxis = site.yAxis, fps, timeZone, classes }: CountOptions): Site {
  const others = site.edits.filter(({ kind }) => kind !== "north");
  const edits = north === undefined ? site.edits : [...others, { kind: "north", degrees: north } as const];
  return { ...site, yAxis, fps, timeZone, classes, edits };
}

function binned(pass: {
  site: Site;
  timeline: Timeline;
  recording: Recording;
  found: readonly Vehicle[];
  alerts: readonly Alert[];
}): TrafficCount {
  const { site, recording } = pass;
  const { clock, origin } = pass.timeline;
  const byTime = (a: { time: number }, b: { time: number }) => a.time - b.time;
  const recorded = (moment: number) => isRecorded(recording, moment);
  const vehicles = pass.found.map((vehicle) => onClock(vehicle, origin, recorded)).sort(byTime);
  const alerts = pass.alerts.map((alert) => ({ ...alert, time: origin + alert.time })).sort(byTime);

  const open = new OpenBins();
  for (const vehicle of vehicles) open.add(vehicle);
  const bins: Bin[] = [];
  for (let start = binStartOf(recording.start); start < recording.end || open.has(start); start += BIN_SECONDS) {
    bins.push(open.close(start, coverageOf(recording, start)));
  }
  const volumes = bins.map((bin) => ({ ...bin, volume: motorVolume([bin]) }));
  const peakHours = findPeakHours(volumes, clock);
  return { site, clock, recording, movements: countedMovements(site, bins), vehicles, alerts, bins, peakHours };
}
