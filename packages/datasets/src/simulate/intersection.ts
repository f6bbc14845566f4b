import { type Detections, InputError, seededRandom, type Trajectory, wholeNumber } from "@trajnet/preprocess";
import { PIXELS } from "../table/dialects.js";
import { type Box, boxOf, NORTH_DEGREES } from "./camera.js";
import { shake, Tracker } from "./tracker.js";
import { Traffic, type Vehicle } from "./traffic.js";

export interface SimulatedTracksOptions {
  /** Default 600. */
  readonly tracks?: number;
  /** Default 1. */
  readonly seed?: number;
}

export interface SimulationOptions {
  /** Default 900, a quarter of an hour. */
  readonly seconds?: number;
  /** Default 10. */
  readonly fps?: number;
  /** Default 900, which puts about 7 in view; 2,400 puts about 20. */
  readonly vehiclesPerHour?: number;
  /** Default 12. Wrong way, off the road, a U-turn and a stall take turns. */
  readonly anomaliesPerHour?: number;
  /** Default 1. */
  readonly seed?: number;
}

/** What one simulated vehicle really did. */
export interface TrueVehicle {
  readonly vehicle: number;
  /** Such as "NBL". */
  readonly movement: string;
  readonly class: string;
  /** Seconds at which it was nearest the junction's middle. */
  readonly time: number;
  readonly anomaly?: Vehicle["anomaly"];
  readonly trackIds: readonly string[];
}

export interface Simulation {
  /** The tracker's rows in time order, made as they are taken, and the same each time. */
  readonly batches: Iterable<Detections>;
  /** Every vehicle that reached the junction's middle, in that order. It is worked out on first use. */
  readonly truth: readonly TrueVehicle[];
  /** Degrees clockwise from the top of the picture. */
  readonly north: number;
}

const USUAL_VEHICLES_PER_HOUR = 900;
/** The signal can't serve more, and the queue out of sight would grow without end. */
const MOST_VEHICLES_PER_HOUR = 3000;
const LONGEST_STEP_SECONDS = 0.2;
const BATCH_ROWS = 4096;

/**
 * Whole, labelled tracks from a camera at a simulated crossroads, with twelve movements, queues and jitter.
 *
 * @example
 * simulateTracks({ tracks: 600, seed: 1 })[0].label; // such as "NBL"
 */
export function simulateTracks({ tracks: wanted = 600, seed = 1 }: SimulatedTracksOptions = {}): Trajectory[] {
  wholeNumber("tracks", wanted, { least: 1, most: 1_000_000 });
  const random = seededRandom(seed);
  const traffic = new Traffic(random, USUAL_VEHICLES_PER_HOUR, 0);
  const box: Box = { x: 0, y: 0, width: 0, height: 0 };
  const open = new Map<Vehicle, { xy: number[]; t: number[] }>();
  const tracks: Trajectory[] = [];
  for (let frame = 1; tracks.length < wanted; frame++) {
    for (const vehicle of traffic.advance(LONGEST_STEP_SECONDS)) {
      const { xy, t } = open.get(vehicle) ?? { xy: [], t: [] };
      open.delete(vehicle);
      const [id, label] = [String(tracks.length + 1), vehicle.route.movement];
      tracks.push({ id, xy: Float64Array.from(xy), t: Float64Array.from(t), label, space: PIXELS });
    }
    for (const vehicle of traffic.vehicles) {
      if (!boxOf(vehicle, box)) continue;
      shake(box, random);
      const points = open.get(vehicle) ?? { xy: [], t: [] };
      if (points.t.length === 0) open.set(vehicle, points);
      points.xy.push(box.x, Math.round(10 * box.y + 5 * box.height) / 10);
      points.t.push(frame / (1 / LONGEST_STEP_SECONDS));
    }
  }
  return tracks.slice(0, wanted);
}

/**
 * A tracker's raw rows from the same crossroads: boxes in a 1920×1080 picture, with wrong classes, broken tracks, false
 * detections and a few anomalies. Any duration takes the same memory.
 *
 * @example
 * const { batches, truth, north } = simulateDetections({ seconds: 3600 });
 */
export function simulateDetections(options: SimulationOptions = {}): Simulation {
  const {
    seconds = 900,
    fps = 10,
    vehiclesPerHour = USUAL_VEHICLES_PER_HOUR,
    anomaliesPerHour = 12,
    seed = 1,
  } = options;
  checkRange("seconds", seconds, 1, Infinity);
  checkRange("fps", fps, 0.5, 240);
  checkRange("vehiclesPerHour", vehiclesPerHour, 1, MOST_VEHICLES_PER_HOUR);
  checkRange("anomaliesPerHour", anomaliesPerHour, 0, MOST_VEHICLES_PER_HOUR);

  function* run(truth?: TrueVehicle[]): Generator<Detections> {
    const random = seededRandom(seed);
    const traffic = new Traffic(seededRandom(random.integer(2 ** 32)), vehiclesPerHour, anomaliesPerHour);
    const tracker = new Tracker(random, fps);
    const settle = (vehicle: Vehicle): void => {
      const { number, route, body, time, anomaly } = vehicle;
      const trackIds = tracker.release(vehicle);
      if (time === undefined) return;
      truth?.push({
        vehicle: number,
        movement: route.movement,
        class: body.class,
        time: Math.round(10 * time) / 10,
        anomaly,
        trackIds,
      });
    };
    const steps = Math.ceil(1 / fps / LONGEST_STEP_SECONDS);
    for (let frame = 1; frame < seconds * fps; frame++) {
      for (let step = 0; step < steps; step++) traffic.advance(1 / fps / steps).forEach(settle);
      tracker.see(traffic.vehicles, frame);
      if (tracker.rows >= BATCH_ROWS) yield tracker.take();
    }
    traffic.vehicles.forEach(settle);
    if (tracker.rows > 0) yield tracker.take();
  }

  let truth: TrueVehicle[] | undefined;
  return {
    batches: { [Symbol.iterator]: () => run() },
    get truth() {
      if (truth === undefined) {
        truth = [];
        for (const _ of run(truth));
        truth.sort((a, b) => a.time - b.time);
      }
      return truth;
    },
    north: NORTH_DEGREES,
  };
}

function checkRange(name: string, value: number, least: number, most: number): void {
  if (value >= least && value <= most) return;
  throw new InputError(
    `${name} is ${value}, where a number from ${least} ${most === Infinity ? "up" : `to ${most}`} was expected.`,
  );
}
