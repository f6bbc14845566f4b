import { layoutOf } from "../site/layout.js";
import type { Site } from "../site.js";
import type { Bin } from "./bins.js";

const APPROACHES = ["NB", "SB", "EB", "WB", "NE", "NW", "SE", "SW"];
const TURNS = ["L", "T", "R", "U"];

/** One column of a count's tables. */
export interface CountedMovement {
  readonly name: string;
  /** The name before any renaming, such as `NBL`, or `A-C` where north is unknown. UTDF needs it. */
  readonly standardName: string;
  /** The ids of its legs. */
  readonly from: string;
  readonly to: string;
  /** The direction of travel on entry, such as `NB`, or else the entry leg's id. */
  readonly approach: string;
}

/** The movements that were seen, in learning or in these bins, in the order in which engineers list them. */
export function countedMovements(site: Site, bins: readonly Bin[]): CountedMovement[] {
  const seen = new Set(bins.flatMap(({ counts }) => counts.map(({ movement }) => movement)));
  const { legs, movements } = layoutOf(site);
  const unrenamed = layoutOf({ ...site, edits: site.edits.filter(({ kind }) => kind !== "rename") }).movements;
  const legIndex = (id: string) => legs.findIndex((leg) => leg.id === id);
  const approachOf = (id: string) => legs[legIndex(id)].approach ?? id;
  return movements
    .filter(({ name, vehicles, ignored, mergedInto }) => !ignored && !mergedInto && (vehicles > 0 || seen.has(name)))
    .sort(
      (a, b) =>
        APPROACHES.indexOf(approachOf(a.from)) - APPROACHES.indexOf(approachOf(b.from)) ||
        a.from.localeCompare(b.from, "en") ||
        TURNS.indexOf(a.turn ?? "") - TURNS.indexOf(b.turn ?? "") ||
        a.to.localeCompare(b.to, "en"),
    )
    .filter(({ name }, i, all) => all.findIndex((other) => other.name === name) === i)
    .map(({ key, name, from, to }) => {
      const standardName = unrenamed.find((movement) => movement.key === key)?.name ?? key;
      return { name, standardName, from, to, approach: approachOf(from) };
    });
}
