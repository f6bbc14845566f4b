import { likeness, type PathIndex } from "../repair/path-index.js";

import { lengthInSizes, nearestOn, type Polyline, sizesBetween, turnsBack } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";
import type { End } from "./ends.js";
import type { Gate } from "./gates.js";
import type { Junction } from "./legs.js";
import { usualWays } from "./usual-ways.js";

/** A fragment may be this many tracks away from the edge of the view. */
const MOST_HOPS = 16;
/** An end this near to several of a leg's ends, in sizes, is on that leg whichever way it heads. */
const AMID_SIZES = 2;
/** The share of the traffic through a fragment's end that must agree on its leg. */
const AGREEMENT = 0.85;
/** A track is complete if it is this share of its whole way. */
const COMPLETE_SHARE = 0.8;
/** Fragments make a route once there are this many. */
const RECURRING = 3;
/** The longest of them stand in for complete tracks until there are this many, and this share, so no lane is missed. */
const ENOUGH = 12;
const ENOUGH_SHARE = 0.7;
/** The most tracks of a route that are kept to learn from. */
const MOST_TRACKS = 150;
/** A place is well seen if it has this share of the tracks that the route's best seen place has. */
const WELL_SEEN = 0.9;

/** The tracks from one leg to another, by the legs' indices. */
export interface FoundRoute {
  readonly from: number;
  readonly to: number;
  readonly vehicles: number;
  readonly checkpoint: Position;
  /** Complete tracks, or fragments completed from others where those are few. */
  readonly tracks: readonly Polyline[];
  /** A few of them that cover the rest, the most typical first. */
  readonly paths: readonly Polyline[];
}

/** Sorts tracks by the legs that they come from and go to. */
export function findRoutes(
  tracks: readonly Polyline[],
  ends: readonly End[],
  { legs, middle, background }: Junction,
  traffic: PathIndex,
  scale: Scale,
): FoundRoute[] {
  const onLeg = endsOnLegs(ends, legs, scale);
  const legOf = legsOfEnds(ends, legs, onLeg);
  const groups = new Map<number, number[]>();
  for (const track of tracks.keys()) {
    if (background.has(track) || legOf[2 * track] < 0 || legOf[2 * track + 1] < 0) continue;
    if (legOf[2 * track] === legOf[2 * track + 1] && !turnsBack(tracks[track])) continue;
    const key = legOf[2 * track] * legs.length + legOf[2 * track + 1];
    groups.set(key, [...(groups.get(key) ?? []), track]);
  }
  return [...groups]
    .sort(([a], [b]) => a - b)
    .flatMap(([key, members]) => {
      const completed = members.map((track) => {
        const line = complete(track, tracks, ends, legOf, onLeg);
        return { line, share: lengthInSizes(tracks[track], scale) / lengthInSizes(line, scale) };
      });
      const whole = completed.filter(({ share }) => share >= COMPLETE_SHARE);
      if (whole.length === 0 && members.length < RECURRING) return [];
      const enough = Math.max(whole.length, ENOUGH, Math.ceil(ENOUGH_SHARE * members.length));
      const chosen = completed.sort((a, b) => b.share - a.share).slice(0, enough);
      const stride = Math.ceil(chosen.length / MOST_TRACKS);
      const lines = chosen.filter((_, i) => i % stride === 0).map(({ line }) => line);
      const [from, to] = [Math.floor(key / legs.length), key % legs.length];
      const ways = usualWays(lines, traffic, scale);
      const seen = members.map((track) => tracks[track]);
      return { from, to, vehicles: members.length, checkpoint: bestSeen(ways.paths[0], seen, middle), ...ways };
    });
}

/** Whether several tracks carry on in an end's very tracks, and so can say where it leads. */
const isInLane = ({ carriers }: End): boolean => carriers.reduce((sum, pass) => sum + likeness(pass), 0) >= RECURRING;

/** The legs' own ends, and those that lie amid them. */
function endsOnLegs(ends: readonly End[], legs: readonly Gate[], scale: Scale): Map<End, number> {
  const onLeg = new Map(legs.flatMap((leg, index) => leg.ends.map((end) => [end, index])));
  for (const end of ends.filter((end) => !onLeg.has(end) && !isInLane(end))) {
    const isNear = ({ x, y }: End): boolean => sizesBetween(scale, x, y, end.x, end.y) < AMID_SIZES;
    const company = legs.map((leg) => leg.ends.filter(isNear).length);
    const most = Math.max(...company);
    if (most >= RECURRING && !end.againstTraffic) onLeg.set(end, company.indexOf(most));
  }
  return onLeg;
}

/** Each end's leg, or -1. An end within the view goes where the traffic that carries on from it goes. */
function legsOfEnds(ends: readonly End[], legs: readonly Gate[], onLeg: ReadonlyMap<End, number>): number[] {
  let shares = ends.map((end) => legs.map((_, leg): number => (onLeg.get(end) === leg ? 1 : 0)));
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    const before = shares;
    shares = ends.map((end, i) => {
      if (onLeg.has(end)) return before[i];
      const total = end.carriers.reduce((sum, pass) => sum + likeness(pass), 0) || 1;
      return legs.map(
        (_, leg) =>
          end.carriers.reduce((sum, pass) => sum + likeness(pass) * before[2 * pass.path + (i % 2)][leg], 0) / total,
      );
    });
  }
  return shares.map((share) => {
    const known = share.reduce((sum, part) => sum + part, 0);
    return known < 0.5 ? -1 : share.findIndex((part) => part >= AGREEMENT * known);
  });
}

/** Extends a track at both ends, along the nearest tracks that go to the same legs. */
function complete(
  track: number,
  tracks: readonly Polyline[],
  ends: readonly End[],
  legOf: readonly number[],
  onLeg: ReadonlyMap<End, number>,
): Polyline {
  let line = tracks[track];
  for (const side of [0, 1]) {
    let end = ends[2 * track + side];
    for (let hop = 0; hop < MOST_HOPS && !onLeg.has(end); hop++) {
      const carrier = end.carriers.find(({ path }) => legOf[2 * path + side] === legOf[2 * track + side]);
      if (!carrier) break;
      const other = tracks[carrier.path];
      const { index } = nearestOn(other, end.x, end.y);
      line = side
        ? [...line, ...other.slice(2 * Math.ceil(index + 0.5))]
        : [...other.slice(0, 2 * Math.max(0, Math.floor(index + 0.5))), ...line];
      end = ends[2 * carrier.path + side];
    }
  }
  return line;
}

/** The point of a path nearest the middle, among those that about as many of the tracks pass as pass any. */
function bestSeen(path: Polyline, tracks: readonly Polyline[], middle: Position): Position {
  const spans = tracks.map((xy) => [0, xy.length - 2].map((i) => nearestOn(path, xy[i], xy[i + 1]).index));
  const seenBy = Array.from(
    { length: path.length / 2 },
    (_, i) => spans.filter(([from, to]) => from < i && i < to).length,
  );
  const enough = WELL_SEEN * Math.max(...seenBy);
  const { index } = nearestOn(path, ...middle);
  const [best] = [...seenBy.keys()]
    .filter((i) => seenBy[i] >= enough)
    .sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
  return [path[2 * best], path[2 * best + 1]];
}
