import { norm } from "../repair/polyline.js";
import type { Leg, Position, Route, Site } from "../site.js";

/** A movement's key, as edits name it. */
export const keyOf = ({ from, to }: { readonly from: string; readonly to: string }): string => `${from}-${to}`;

/**
 * The legs and routes once the engineer's legs are placed. A path's end goes to the nearest leg if that leg, or the
 * one it had, was placed by hand. Such a leg takes traffic both ways.
 */
export function withMovedLegs(site: Site): { legs: Leg[]; routes: Route[]; moved: ReadonlySet<string> } {
  const byId = new Map(site.legs.map((leg) => [leg.id, leg]));
  const moved = new Set<string>();
  for (const edit of site.edits) {
    if (edit.kind !== "leg") continue;
    byId.set(edit.leg, { id: edit.leg, at: edit.at, entry: true, exit: true });
    moved.add(edit.leg);
  }
  const legs = [...byId.values()];
  const legAt = (at: Position, had: string): string => {
    const { id } = nearestLeg(legs, at);
    return moved.has(id) || moved.has(had) ? id : had;
  };
  const routes = new Map<string, Route>();
  for (const route of site.routes) {
    for (const xy of route.paths) {
      const from = legAt([xy[0], xy[1]], route.from);
      const to = legAt([xy[xy.length - 2], xy[xy.length - 1]], route.to);
      const soFar = routes.get(keyOf({ from, to })) ?? { ...route, from, to, vehicles: 0, paths: [] };
      const vehicles = soFar.vehicles + route.vehicles / route.paths.length;
      routes.set(keyOf(soFar), { ...soFar, vehicles, paths: [...soFar.paths, xy] });
    }
  }
  return {
    legs,
    routes: [...routes.values()].map((route) => ({ ...route, vehicles: Math.round(route.vehicles) })),
    moved,
  };
}

export function nearestLeg(legs: readonly Leg[], [x, y]: Position): Leg {
  const distance = ({ at }: Leg): number => norm(at[0] - x, at[1] - y);
  return legs.reduce((nearest, leg) => (distance(leg) < distance(nearest) ? leg : nearest));
}
