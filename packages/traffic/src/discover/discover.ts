import { InputError } from "@trajnet/preprocess";

import type { Chain } from "../repair/chain.js";
import { roadUserOf, winner } from "../repair/classes.js";
import { noiseReason } from "../repair/drop-noise.js";
import { PathIndex } from "../repair/path-index.js";
import { nearestOn, onGround, pointAt } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";
import { type End, findEnds } from "./ends.js";
import { findLegs, type Junction } from "./legs.js";
import { type FoundRoute, findRoutes } from "./routes.js";

/** Fewer vehicles than this don't show where the roads are. */
const LEAST_VEHICLES = 20;
/** More add little, and comparing each with its neighbours takes time as their square. */
const MOST_VEHICLES = 2500;
/** A route with less than this share of the busiest one's traffic has no say in where the middle is. */
const MINOR_SHARE = 0.05;
/** Below this share of the vehicles on routes, the routes are not the traffic's. */
const LEAST_PLACED_SHARE = 0.35;
/** One for each letter. */
const MOST_LEGS = 26;

export interface Discovery extends Junction {
  /** The chains that it was made from. */
  readonly vehicles: readonly Chain[];
  readonly routes: readonly FoundRoute[];
  /** The share of the tracks' ends that lie within the view. */
  readonly looseEnds: number;
}

export function requireVehicles(count: number): void {
  if (count >= LEAST_VEHICLES) return;
  throw new InputError(
    `The tracks hold ${count} moving ${count === 1 ? "vehicle" : "vehicles"}, and learning a site needs at least ` +
      `${LEAST_VEHICLES}. Give a longer recording, or count with the --site of one.`,
  );
}

/** Finds the legs and routes that the chains show. Pedestrians never count, and bicycles only where they are the traffic. */
export function discover(chains: readonly Chain[], scale: Scale): Discovery {
  const moving = chains.filter((chain) => noiseReason(chain, scale) === null);
  const motors = moving.filter(({ votes }) => roadUserOf(winner(votes)) === "motor");
  const vehicles = (motors.length >= LEAST_VEHICLES ? motors : moving).slice(0, MOST_VEHICLES);
  requireVehicles(vehicles.length);
  const tracks = vehicles.map(({ shape }) => shape.xy);
  const traffic = new PathIndex(tracks, scale);
  const ends = findEnds(tracks, traffic, scale);
  const isCut = cutByRecording(vehicles);
  const uncut = ends.filter((end) => !isCut(end));
  const junction = findLegs(uncut, tracks, scale);
  const routes = junction.legs.length > MOST_LEGS ? [] : findRoutes(tracks, ends, junction, traffic, scale);
  const placed = routes.reduce((sum, route) => sum + route.vehicles, 0);
  if (placed < LEAST_PLACED_SHARE * vehicles.length) {
    throw new InputError(
      `Only ${placed} of the ${vehicles.length} moving tracks can be followed from one road to another, which is too few ` +
        "to learn a site from. Give a recording in which more vehicles cross the view.",
    );
  }
  const looseEnds = (1 + uncut.filter(({ atEdge }) => !atEdge).length) / (1 + ends.length);
  return { ...junction, middle: amid(routes, junction.middle, scale), vehicles, routes, looseEnds };
}

/** A track that the recording's own start or end cuts short shows neither an edge nor a fault of the tracker. */
function cutByRecording(vehicles: readonly Chain[]): (end: End) => boolean {
  const first = Math.min(...vehicles.map(({ trail }) => trail.start));
  const last = Math.max(...vehicles.map(({ trail }) => trail.end));
  return ({ track, side }) =>
    side === "entry" ? vehicles[track].trail.start === first : vehicles[track].trail.end === last;
}

/** Moves a place to where no route is far from it: the middle of a roundabout's island, or of the turns at a crossing. */
function amid(routes: readonly FoundRoute[], start: Position, scale: Scale): Position {
  const busiest = Math.max(...routes.map(({ vehicles }) => vehicles));
  const paths = routes
    .filter(({ from, to, vehicles }) => from !== to && vehicles >= MINOR_SHARE * busiest)
    .map(({ paths }) => paths[0]);
  let [x, y] = start;
  for (let step = 0; step < 100 && paths.length > 1; step++) {
    const pulls = paths.map((path) => {
      const { distance, index } = nearestOn(onGround(path, x, y, scale), 0, 0);
      return { to: pointAt(path, index), weight: distance ** 4 + 1e-9 };
    });
    const total = pulls.reduce((sum, { weight }) => sum + weight, 0);
    [x, y] = [x, y].map(
      (now, axis) => now + pulls.reduce((sum, { to, weight }) => sum + weight * (to[axis] - now), 0) / total / 10,
    );
  }
  return [x, y];
}
