import { layoutOf, type Movement } from "../site/layout.js";
import type { Site } from "../site.js";
import type { Bin } from "./bins.js";

const APPROACHES = ["NB", "SB", "EB", "WB", "NE", "NW", "SE", "SW"];
const TURNS = ["L", "T", "R", "U"];

/** One column of a count's tables. */
export interface CountedMovement {
  readonly name: string;
  /** Its name in UTDF, whatever it is renamed to: such as `NBL` or `NBL2`, or `A-C` where north is unknown. */
  readonly standardName: string;
  /** The ids of its legs. */
  readonly from: string;
  readonly to: string;
  /** The direction of travel on entry, such as `NB`, or else the entry leg's id. */
  readonly approach: string;
  /** How many made it while the site was learnt. */
  readonly learnt: number;
}

/** The movements that were seen, in learning or in these bins, in the order in which engineers list them. */
export function countedMovements(site: Site, bins: readonly Bin[]): CountedMovement[] {
  const seen = new Set(bins.flatMap(({ counts }) => counts.map(({ movement }) => movement)));
  const { legs, movements } = layoutOf(site);
  const legIndex = (id: string) => legs.findIndex((leg) => leg.id === id);
  const approachOf = (id: string) => legs[legIndex(id)].approach ?? id;
  // Of two turns the same way from one approach, the sharper takes a 2.
  const bend = ({ from, to }: Movement) =>
    Math.abs(((legIndex(to) - legIndex(from) + legs.length) % legs.length) - legs.length / 2);
  const standardNameOf = (movement: Movement) => {
    const { key, from, turn } = movement;
    const alike = movements
      .filter((other) => other.from === from && other.turn === turn)
      .sort((a, b) => bend(a) - bend(b));
    return turn ? `${approachOf(from)}${turn}${alike[0] === movement ? "" : alike.indexOf(movement) + 1}` : key;
  };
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
    .map((movement) => {
      const { name, from, to, vehicles } = movement;
      return { name, standardName: standardNameOf(movement), from, to, approach: approachOf(from), learnt: vehicles };
    });
}
