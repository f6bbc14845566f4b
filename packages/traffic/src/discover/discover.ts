import { InputError } from "@trajnet/preprocess";
import type { Chain } from "../repair/chain.js";
import { roadUserOf, winner } from "../repair/classes.js";
import { noiseReason } from "../repair/drop-noise.js";
import type { Scale } from "../repair/scale.js";
import { findEnds } from "./ends.js";
import { findLegs, type Junction } from "./legs.js";
import { type FoundRoute, findRoutes } from "./routes.js";

/** Fewer vehicles than this don't show where the roads are. */
const LEAST_VEHICLES = 20;
/** One for each letter. */
const MOST_LEGS = 26;

export interface Discovery extends Junction {
  /** The chains that it was made from. */
  readonly vehicles: readonly Chain[];
  readonly routes: readonly FoundRoute[];
}

/** Finds the legs and routes that the chains show. Pedestrians never count, and bicycles only where they are the traffic. */
export function discover(chains: readonly Chain[], scale: Scale): Discovery {
  const moving = chains.filter((chain) => noiseReason(chain, scale) === null);
  const motors = moving.filter(({ votes }) => roadUserOf(winner(votes)) === "motor");
  const vehicles = motors.length >= LEAST_VEHICLES ? motors : moving;
  if (vehicles.length < LEAST_VEHICLES) {
    throw new InputError(
      `The tracks hold ${vehicles.length} moving ${vehicles.length === 1 ? "vehicle" : "vehicles"}, and learning a site needs at least ${LEAST_VEHICLES}. Give a longer recording, or count with the --site of one.`,
    );
  }
  const tracks = vehicles.map(({ shape }) => shape.xy);
  const ends = findEnds(tracks, scale);
  const junction = findLegs(ends, tracks, scale);
  const routes = junction.legs.length > MOST_LEGS ? [] : findRoutes(tracks, ends, junction, scale);
  if (routes.length === 0) {
    throw new InputError(
      `The ${vehicles.length} moving tracks follow no roads that they share, so no movements were found.`,
    );
  }
  return { ...junction, vehicles, routes };
}
