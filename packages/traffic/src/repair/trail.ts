import { closestApproach, nearestOn, pointAt, sizesBetween } from "./polyline.js";
import type { Scale } from "./scale.js";

/** A row is kept once its object has moved this many sizes, or this many seconds have passed. */
const KEEP_SIZES = 0.1;
const KEEP_SECONDS = 0.4;
/** The stretch of time that a velocity is measured over: long against jitter, short against a turn. */
export const VELOCITY_SECONDS = 0.6;
/** The spacing of a shape's points, in sizes. It is wide enough that a standing car's jitter adds none. */
const SHAPE_SIZES = 0.5;

const MOST_FILLED = 16;

/** Where something was at one moment, and how it moved. */
export interface Motion {
  readonly t: number;
  readonly x: number;
  readonly y: number;
  /** In coordinates a second. */
  readonly vx: number;
  readonly vy: number;
  /** The time that the velocity was measured over; 0 when there was only one row. */
  readonly seconds: number;
  /** The logarithm of its box's size over a car's; 0 without boxes. */
  readonly bulk: number;
}

/** A way over the ground with its stops collapsed: a point every {@link SHAPE_SIZES}, and when each was reached. */
export interface Shape {
  readonly xy: number[];
  readonly t: number[];
  /** The time up to which the trail has been looked at. */
  until: number;
}

export const emptyShape = (): Shape => ({ xy: [], t: [], until: -Infinity });

/** The ground points of one object in time order, thinned as they come. Its last point is always the latest row. */
export class Trail {
  t: number[] = [];
  x: number[] = [];
  y: number[] = [];
  bulk: number[] = [];

  get start(): number {
    return this.t[0];
  }

  get end(): number {
    return this.t[this.t.length - 1];
  }

  add(t: number, x: number, y: number, bulk: number, size: number): void {
    let i = this.t.length;
    if (i > 1) {
      const dx = this.x[i - 1] - this.x[i - 2];
      const dy = this.y[i - 1] - this.y[i - 2];
      if (dx * dx + dy * dy < (KEEP_SIZES * size) ** 2 && this.t[i - 1] - this.t[i - 2] < KEEP_SECONDS) i--;
    }
    this.t[i] = t;
    this.x[i] = x;
    this.y[i] = y;
    this.bulk[i] = bulk;
  }

  /** Appends the points of `next` that come after this trail's end. */
  append(next: Trail): void {
    for (let i = 0; i < next.t.length; i++) {
      if (next.t[i] > this.end) this.add(next.t[i], next.x[i], next.y[i], next.bulk[i], 0);
    }
  }

  /** Removes the points from `index` on, and returns them. */
  cut(index: number): Trail {
    const rest = new Trail();
    for (const column of ["t", "x", "y", "bulk"] as const) rest[column] = this[column].splice(index);
    return rest;
  }

  /** The motion at point `index`, from a line fitted to it and the points after it (1) or before it (-1). */
  motion(index: number, direction: 1 | -1): Motion {
    const { t, x, y } = this;
    let [n, st, stt, sx, sy, stx, sty, bulk, seconds] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (let i = index; i >= 0 && i < t.length && seconds < VELOCITY_SECONDS - 1e-3; i += direction) {
      const dt = t[i] - t[index];
      const dx = x[i] - x[index];
      const dy = y[i] - y[index];
      n++;
      st += dt;
      stt += dt * dt;
      sx += dx;
      sy += dy;
      stx += dt * dx;
      sty += dt * dy;
      bulk += this.bulk[i];
      seconds = Math.abs(dt);
    }
    const spread = n * stt - st * st || 1;
    const [vx, vy] = [(n * stx - st * sx) / spread, (n * sty - st * sy) / spread];
    return { t: t[index], x: x[index], y: y[index], vx, vy, seconds, bulk: bulk / n };
  }

  /** When it came nearest to a place, to the millisecond. */
  timeNearest(shape: Shape, x: number, y: number, scale: Scale): number {
    const place = pointAt(shape.xy, closestApproach(shape.xy, x, y, scale));
    const line: number[] = [];
    for (let i = 0; i < this.t.length; i++) line.push(this.x[i], this.y[i]);
    const { index } = nearestOn(line, ...place);
    const [before, after] = [this.t[Math.floor(index)], this.t[Math.ceil(index)]];
    return Math.max(this.start, Math.round(1000 * (before + (index % 1) * (after - before))) / 1000);
  }

  /** Extends `shape` with the points that came after its last. */
  extendShape(shape: Shape, scale: Scale): Shape {
    const { xy } = shape;

    const spacing = Math.max(SHAPE_SIZES, 6 * scale.jitter);
    const longestStep = KEEP_SECONDS + 2 * scale.stepSeconds;
    let i = this.t.length;
    while (i > 0 && this.t[i - 1] > shape.until) i--;
    shape.until = this.end;
    for (; i < this.t.length; i++) {
      const t = this.t[i];
      const x = this.x[i];
      const y = this.y[i];
      const lastX = xy.length > 0 ? xy[xy.length - 2] : x;
      const lastY = xy.length > 0 ? xy[xy.length - 1] : y;
      const sizes = sizesBetween(scale, lastX, lastY, x, y);
      if (sizes < spacing && xy.length > 0) continue;
      // A low frame rate is filled in, so that a number of points is a distance. A gap is not: no one saw the way.
      const seconds = t - this.t[i - 1];
      const steps = seconds <= longestStep ? Math.min(MOST_FILLED, Math.round(sizes / spacing)) : 1;
      for (let back = steps - 1; back > 0; back--) {
        xy.push(x - ((x - lastX) * back) / steps, y - ((y - lastY) * back) / steps);
        shape.t.push(t - (seconds * back) / steps);
      }
      xy.push(x, y);
      shape.t.push(t);
    }
    return shape;
  }
}
