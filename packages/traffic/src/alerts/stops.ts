import type { Chain } from "../repair/chain.js";
import { sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";

/** A vehicle that takes this long to get from one point of its shape to the next has waited. */
const WAIT_SECONDS = 3;
/** Places within this many sizes of each other are one place to wait. */
const PLACE_SIZES = 1;
/** Traffic waits within this many sizes of a known place: a queue is never the same length twice. */
export const QUEUE_SIZES = 3;
/** One vehicle alone, which may have broken down, doesn't make a place to wait. */
const LEAST_VEHICLES = 2;

/** The places where several of the vehicles waited. */
export function findStops(chains: readonly Chain[], scale: Scale): Position[] {
  const places: { at: Position; vehicles: Set<Chain> }[] = [];
  const within = (sizes: number, at: Position) => (place: { at: Position }) =>
    sizesBetween(scale, ...place.at, ...at) < sizes;
  for (const chain of chains) {
    for (const [i, t] of chain.shape.t.entries()) {
      if ((chain.shape.t[i + 1] ?? chain.trail.end) - t < WAIT_SECONDS) continue;
      const at = [chain.shape.xy[2 * i], chain.shape.xy[2 * i + 1]] as const;
      const place = places.find(within(PLACE_SIZES, at));
      if (place) place.vehicles.add(chain);
      else places.push({ at, vehicles: new Set([chain]) });
    }
  }
  const company = (at: Position): number =>
    new Set(places.filter(within(QUEUE_SIZES, at)).flatMap(({ vehicles }) => [...vehicles])).size;
  return places.map(({ at }) => at).filter((at) => company(at) >= LEAST_VEHICLES);
}
