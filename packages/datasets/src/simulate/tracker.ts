import type { Detections, Random } from "@trajnet/preprocess";
import { PIXELS } from "../table/dialects.js";
import { type Box, boxOf } from "./camera.js";
import { BODIES, type Vehicle } from "./traffic.js";

/** Of a box's size. */
const JITTER = 0.015;
const MISSED_SHARE = 0.02;
const MISCLASSED_SHARE = 0.05;
/** A vehicle is hidden about once in this time, for up to `mostSeconds`, and comes back with a new id. */
const HIDING = { everySeconds: 90, leastSeconds: 0.4, mostSeconds: 1.8 };
const PHANTOMS = { everySeconds: 60, mostFrames: 4 };

/** Adds a detector's unsteadiness to a box, in tenths of a pixel so that it is short as text. */
export function shake(box: Box, random: Random): void {
  const noise = (size: number): number => 2.4 * JITTER * size * (random.uniform() - random.uniform());
  const { x, y, width, height } = box;
  box.x = Math.round(10 * (x + noise(width))) / 10;
  box.y = Math.round(10 * (y + noise(height))) / 10;
  box.width = Math.round(5 * (width + noise(width))) / 5;
  box.height = Math.round(5 * (height + noise(height))) / 5;
}

interface Following {
  readonly ids: string[];
  hiddenUntil: number;
  needsId: boolean;
}

/** What a tracker would report of the vehicles, with its usual faults. */
export class Tracker {
  private readonly following = new Map<Vehicle, Following>();
  private readonly box: Box = { x: 0, y: 0, width: 0, height: 0 };
  private phantom = { id: "", x: 0, y: 0, frames: 0 };
  private lastId = 0;
  private ids: string[] = [];
  private classes: string[] = [];
  /** Frame, x, y, width, height and confidence, row after row. */
  private numbers: number[] = [];

  constructor(
    private readonly random: Random,
    private readonly fps: number,
  ) {}

  get rows(): number {
    return this.ids.length;
  }

  see(vehicles: readonly Vehicle[], frame: number): void {
    const { random, box, fps } = this;
    for (const vehicle of vehicles) {
      if (!boxOf(vehicle, box)) continue;
      const state = this.following.get(vehicle) ?? { ids: [], hiddenUntil: 0, needsId: true };
      if (state.ids.length === 0) this.following.set(vehicle, state);
      if (random.uniform() * HIDING.everySeconds * fps < 1) {
        state.hiddenUntil =
          frame + fps * (HIDING.leastSeconds + random.uniform() * (HIDING.mostSeconds - HIDING.leastSeconds));
        state.needsId = true;
      }
      if (frame < state.hiddenUntil || random.uniform() < MISSED_SHARE) continue;
      if (state.needsId) state.ids.push(String(++this.lastId));
      state.needsId = false;
      const body = random.uniform() < MISCLASSED_SHARE ? BODIES[random.integer(BODIES.length)] : vehicle.body;
      this.report(frame, state.ids[state.ids.length - 1], body.class, 60 + random.integer(38));
    }

    if (random.uniform() * PHANTOMS.everySeconds * fps < 1) {
      const frames = 1 + random.integer(PHANTOMS.mostFrames);
      this.phantom = { id: String(++this.lastId), x: 100 + random.integer(1720), y: 100 + random.integer(880), frames };
    }
    if (this.phantom.frames-- > 0) {
      Object.assign(box, { x: this.phantom.x, y: this.phantom.y, width: 50, height: 40 });
      this.report(frame, this.phantom.id, "car", 25 + random.integer(20));
    }
  }

  private report(frame: number, id: string, name: string, confidencePercent: number): void {
    const { box } = this;
    shake(box, this.random);
    this.ids.push(id);
    this.classes.push(name);
    this.numbers.push(frame, box.x, box.y, box.width, box.height, confidencePercent / 100);
  }

  /** Stops following a vehicle, and returns the ids that it had. */
  release(vehicle: Vehicle): string[] {
    const ids = this.following.get(vehicle)?.ids ?? [];
    this.following.delete(vehicle);
    return ids;
  }

  /** The rows since the last call. */
  take(): Detections {
    const { ids, classes, numbers, fps } = this;
    [this.ids, this.classes, this.numbers] = [[], [], []];
    const [frame, x, y, width, height, confidence] = [0, 1, 2, 3, 4, 5].map((slot) => {
      const column = new Float64Array(ids.length);
      for (let row = 0; row < column.length; row++) column[row] = numbers[6 * row + slot];
      return column;
    });
    const t = frame.map((number) => number / fps);
    return { id: ids, x, y, width, height, frame, t, class: classes, confidence, space: PIXELS, clock: "relative" };
  }
}
