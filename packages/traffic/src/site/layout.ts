import {
  approachFrom,
  bearingOf,
  COMPASS,
  type Compass,
  compassPoints,
  type Direction,
  type Turn,
  turnBetween,
} from "../discover/movement-names.js";

import type { Leg, Site } from "../site.js";
import { keyOf, withMovedLegs } from "./moved-legs.js";

export interface NamedLeg extends Leg {
  /** Where the leg lies, once north is known. */
  readonly compass?: Compass;
  /** The direction of the traffic that enters by it, such as `SB` for the north leg. */
  readonly approach?: string;
}

/** An entry leg and an exit leg. */
export interface Movement {
  /** The legs' ids, as in `A-C`. */
  readonly key: string;
  readonly from: string;
  readonly to: string;
  /** The name that its vehicles are counted under: the engineer's, or a compass name such as `NBL`, or the key. */
  readonly name: string;
  readonly turn?: Turn;
  /** How many were seen while learning. */
  readonly vehicles: number;
  readonly paths: readonly (readonly number[])[];
  readonly ignored: boolean;
  readonly forbidden: boolean;
  /** The key of the movement whose name it takes. */
  readonly mergedInto?: string;
}

export interface Layout {
  readonly north?: number;
  /** Clockwise, as seen. */
  readonly legs: readonly NamedLeg[];
  /** Every entry with every exit, whether or not it was seen. */
  readonly movements: readonly Movement[];
}

/**
 * A site's legs and movements, with their names and the engineer's edits applied.
 *
 * @example
 * layoutOf({ ...site, edits: [{ kind: "north", degrees: 90 }] }).movements.map(({ name }) => name); // "NBL", …
 */
export function layoutOf(site: Site): Layout {
  const { middle, scale, yAxis, edits } = site;
  const placed = withMovedLegs(site);
  const towards = ({ at }: Leg): Direction => [at[0] - middle[0], (at[1] - middle[1]) * (yAxis === "up" ? 1 : -1)];
  const clockwise = placed.legs.toSorted((a, b) => bearingOf(towards(a)) - bearingOf(towards(b)));
  const north = edits.findLast((edit) => edit.kind === "north")?.degrees;
  const points =
    north !== undefined && yAxis ? compassPoints(clockwise.map(towards), north, scale.flattening < 1) : undefined;
  const legs = clockwise.map(
    (leg, i): NamedLeg => (points ? { ...leg, compass: COMPASS[points[i]], approach: approachFrom(points[i]) } : leg),
  );

  const pairs = legs.flatMap((entry, from) =>
    legs.flatMap((exit, to) => {
      const ends = { from: entry.id, to: exit.id };
      const route = placed.routes.find((other) => keyOf(other) === keyOf(ends));
      if (!route && !(entry.entry && exit.exit)) return [];
      const turn = points && turnBetween(points, from, to);
      const name = turn ? `${entry.approach}${turn}` : keyOf(ends);
      return {
        key: keyOf(ends),
        ...ends,
        name,
        ...(turn && { turn }),
        vehicles: route?.vehicles ?? 0,
        paths: route?.paths ?? [],
      };
    }),
  );
  const ownName = ({ key, name }: (typeof pairs)[number]): string =>
    edits.flatMap((edit) => (edit.kind === "rename" && edit.movement === key ? edit.name : [])).at(-1) ??
    (pairs.some((other) => other.key !== key && other.name === name) ? key : name);
  const has = (kind: "ignore" | "forbid", key: string): boolean =>
    edits.some((edit) => edit.kind === kind && edit.movement === key);
  const merged = mergesOf(site);
  const movements = pairs.map((pair): Movement => {
    const into = pairs.find(({ key }) => key === merged.get(pair.key));
    return {
      ...pair,
      name: ownName(into ?? pair),
      ignored: has("ignore", pair.key) || has("ignore", (into ?? pair).key),
      forbidden: has("forbid", pair.key),
      ...(into && { mergedInto: into.key }),
    };
  });
  return { ...(north !== undefined && { north }), legs, movements };
}

/** The key that each merged movement ends up under. A merge that would close a circle reverses the earlier one. */
function mergesOf({ edits }: Site): Map<string, string> {
  const merged = new Map<string, string>();
  for (const edit of edits) {
    if (edit.kind !== "merge") continue;
    if (merged.get(edit.into) === edit.movement) merged.delete(edit.into);
    const into = merged.get(edit.into) ?? edit.into;
    for (const [key, target] of merged) if (target === edit.movement) merged.set(key, into);
    if (into === edit.movement) merged.delete(into);
    else merged.set(edit.movement, into);
  }
  return merged;
}
