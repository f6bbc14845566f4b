import { norm, type Pose, sizesBetween } from "./polyline.js";
import { type Scale, sizeAt } from "./scale.js";
import type { Motion } from "./trail.js";

// Costs are negative log likelihoods, of lengths in sizes. They all have heavy tails, since trackers fail in many ways.

/** What drivers do unseen, in sizes a second squared: 0.4 is a little over 1 m/s². */
const ACCELERATION = 0.4;
/** The share of its speed by which a vehicle's velocity turns, or perspective changes it, in a second. */
const TURNING = 0.12;
/** The least doubt in a position, in sizes: a box that is about to be lost is often part hidden. */
const PLACE_DOUBT = 0.08;
/** The doubt in the logarithm of a box's size. */
const BULK_DOUBT = 0.1;
/** The doubt in a velocity, in sizes a second, when a single row leaves it unknown. */
const UNKNOWN_SPEED = 3;
/** How far a driver drifts across the road in the course of a gap, in sizes. */
const DRIFT = 0.2;

/** How far, and how fast, a vehicle in a queue creeps: in sizes, and in sizes a second. */
const CREEP = 0.25;
/** The usual length of road that a waiting vehicle is hidden over, in sizes. */
const HIDDEN_SIZES = 5;

/** Student's t with three degrees of freedom, in one dimension. */
const surprise = (error: number, doubt: number): number => Math.log(doubt) + 2 * Math.log(1 + (error / doubt) ** 2 / 3);

/** Short gaps are far more common than long ones. */
const gapCost = (seconds: number): number => Math.log(1 + Math.abs(seconds)) + (seconds < 0 ? 2 : 0);

/** Rows with no boxes have no bulk to compare. */
const bulkCost = (a: Motion, b: Motion, doubt: number): number =>
  a.bulk === 0 && b.bulk === 0 ? 0 : surprise(a.bulk - b.bulk, doubt) - Math.log(BULK_DOUBT);

const speedOf = ({ x, y, vx, vy }: Motion, scale: Scale): number => norm(vx, vy) / sizeAt(scale, x, y);

function speedDoubt({ seconds }: Motion, scale: Scale): number {
  return seconds === 0 ? UNKNOWN_SPEED : Math.min(UNKNOWN_SPEED, (1.5 * scale.jitter + 0.02) / seconds);
}

/** How unlikely it is that something last seen as `a` was next seen as `b`, having kept on as it was going. */
export function coastingCost(a: Motion, b: Motion, scale: Scale): number {
  const seconds = b.t - a.t;
  const [sizeA, sizeB] = [sizeAt(scale, a.x, a.y), sizeAt(scale, b.x, b.y)];
  const size = Math.sqrt(sizeA * sizeB);
  // Under perspective, a steady velocity appears as the square of the size. These are as if seen half way.
  const [ax, ay] = [(a.vx * size) / sizeA ** 2, (a.vy * size) / sizeA ** 2];
  const [bx, by] = [(b.vx * size) / sizeB ** 2, (b.vy * size) / sizeB ** 2];
  const [doubtA, doubtB] = [speedDoubt(a, scale), speedDoubt(b, scale)];
  // The mean of the two velocities gives the way through a steady turn or change of speed, unless one is a guess.
  const trustA = (doubtB ** 2 + 0.25) / (doubtA ** 2 + doubtB ** 2 + 0.5);
  const [vx, vy] = [trustA * ax + (1 - trustA) * bx, trustA * ay + (1 - trustA) * by];
  const [missX, missY] = [(b.x - a.x) / size - seconds * vx, (b.y - a.y) / size - seconds * vy];
  const speed = norm(vx, vy);
  const [alongX, alongY] = speed > 0 ? [vx / speed, vy / speed] : [1, 0];

  const unseen = Math.abs(seconds) + (a.seconds + b.seconds) / 2;
  const turn = TURNING * Math.max(norm(ax, ay), norm(bx, by));
  // A standing vehicle's direction is unknown, so its doubt is the same on every side.
  const across = turn + ACCELERATION / (1 + 2 * speed);
  const cost = (x: number, y: number, change: number): number => {
    const velocityDoubt = norm(norm(doubtA, doubtB), change * unseen ** 0.75);
    const meanDoubt = norm(norm(trustA * doubtA, (1 - trustA) * doubtB), 0.3 * change * unseen ** 0.75);
    const placeDoubt = norm(PLACE_DOUBT + scale.jitter, meanDoubt * seconds);
    return surprise(missX * x + missY * y, placeDoubt) + surprise((bx - ax) * x + (by - ay) * y, velocityDoubt);
  };
  const motion = cost(alongX, alongY, turn + ACCELERATION) + cost(-alongY, alongX, across);
  return motion + gapCost(seconds) + bulkCost(a, b, BULK_DOUBT * (1 + Math.abs(seconds) / 2));
}

/** As {@link coastingCost}, for something that stood or crept in a queue all the while. */
export function standingCost(a: Motion, b: Motion, scale: Scale): number {
  const creep = CREEP + scale.jitter;
  const [slowA, slowB] = [a, b].map((motion) =>
    surprise(speedOf(motion, scale), norm(creep, speedDoubt(motion, scale))),
  );
  const place = 2 * surprise(sizesBetween(scale, a.x, a.y, b.x, b.y) / Math.SQRT2, creep);
  return slowA + slowB + place + gapCost(b.t - a.t) + bulkCost(a, b, 2 * BULK_DOUBT) + 1;
}

/** The way from one place to another along a known path, in sizes. */
export interface Stretch {
  readonly along: number;
  /** The change of position across the path. */
  readonly drift: number;
}

/** As {@link coastingCost}, for something that followed the road, at any pace and perhaps with a wait. */
export function followingCost(a: Motion, b: Motion, { along, drift }: Stretch, scale: Scale): number {
  const seconds = b.t - a.t;
  const [speedA, speedB] = [speedOf(a, scale), speedOf(b, scale)];
  const steady = (seconds * (speedA + speedB)) / 2;
  const farthest = seconds * (Math.max(speedA, speedB) + ACCELERATION * Math.min(seconds, 8));
  const doubt = PLACE_DOUBT + 0.2 * steady + 0.15 * ACCELERATION * seconds ** 2;
  const driving = surprise(along - steady, doubt) + surprise(speedB - speedA, 0.3 + 2 * ACCELERATION * seconds);
  // A wait leaves the distance and speed open, once there has been time to brake and to pull away.
  const hurry = Math.max(0, along - farthest) + Math.max(0, -along) + Math.max(0, (speedA + speedB) / 2 - seconds);
  const waiting =
    Math.log(2 + Math.abs(along)) +
    Math.abs(along) / HIDDEN_SIZES +
    1.5 +
    (hurry / (2 * PLACE_DOUBT + scale.jitter)) ** 2 / 8;
  const sideways = surprise(drift, DRIFT + scale.jitter + 0.02 * Math.abs(along));
  return Math.min(driving, waiting) + sideways + gapCost(seconds) + bulkCost(a, b, 3 * BULK_DOUBT);
}

/** A motion's place and direction, unless it is too slow to have one. */
export function poseOf({ x, y, vx, vy }: Motion, scale: Scale): Pose {
  const speed = norm(vx, vy);
  return speed > (0.3 + 3 * scale.jitter) * sizeAt(scale, x, y)
    ? { x, y, dx: vx / speed, dy: vy / speed }
    : { x, y, dx: 0, dy: 0 };
}
