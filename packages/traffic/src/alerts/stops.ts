import type { Chain } from "../repair/chain.js";
import { type Pose, poseAt, sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";

/** A vehicle that takes this long to get from one point of its shape to the next has waited. */
const WAIT_SECONDS = 3;
/** Places within this many sizes of each other are one place to wait. */
const PLACE_SIZES = 1;
/** A queue reaches this many sizes from a known place, since it is never the same length twice. */
const QUEUE_SIZES = 3;
/** Vehicles in one queue face within 60° of each other. The lanes that lead away, beside it, are no part of it. */
const QUEUE_COSINE = 0.5;
/** The way that a vehicle faces is taken over this many points, so that a last shift of lane doesn't turn it. */
export const FACING_POINTS = 6;
/** A vehicle or two, which may have broken down, don't make a place to wait. */
const LEAST_VEHICLES = 3;

export const inSameQueue = (a: Pose, b: Pose, scale: Scale, sizes = QUEUE_SIZES): boolean =>
  a.dx * b.dx + a.dy * b.dy > QUEUE_COSINE && sizesBetween(scale, a.x, a.y, b.x, b.y) < sizes;

/** The places where several of the vehicles waited, and the way that they faced. */
export function findStops(chains: readonly Chain[], scale: Scale): Pose[] {
  const places: { pose: Pose; vehicles: Set<Chain> }[] = [];
  for (const chain of chains) {
    for (const [i, t] of chain.shape.t.entries()) {
      if ((chain.shape.t[i + 1] ?? chain.trail.end) - t < WAIT_SECONDS) continue;
      const pose = poseAt(chain.shape.xy, i, FACING_POINTS, 1);
      const place = places.find((other) => inSameQueue(other.pose, pose, scale, PLACE_SIZES));
      if (place) place.vehicles.add(chain);
      else places.push({ pose, vehicles: new Set([chain]) });
    }
  }
  const company = (pose: Pose): number =>
    new Set(places.flatMap((other) => (inSameQueue(other.pose, pose, scale) ? [...other.vehicles] : []))).size;
  return places.map(({ pose }) => pose).filter((pose) => company(pose) >= LEAST_VEHICLES);
}
