import { median } from "../quantile.js";
import { lengthInSizes, nearestOn, type Polyline, sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";
import type { End } from "./ends.js";
import type { Gate, Junction } from "./legs.js";

/** A fragment may be this many tracks away from the edge of the view. */
const MOST_HOPS = 8;
/** The share of the traffic through a fragment's end that must agree on its leg. */
const AGREEMENT = 0.85;
/** A track is complete if it is this share of its whole way. */
const COMPLETE_SHARE = 0.8;
/** Fragments make a route once there are this many; they also stand in for complete tracks, up to `ENOUGH`. */
const RECURRING = 3;
const ENOUGH = 12;
/** The most tracks of a route that are kept to learn from, and the most of those that the site stores. */
const MOST_TRACKS = 150;
const MOST_PATHS = 20;
/** A track this many sizes from all but one other of its route is no usual way of driving it. */
const STRAY_SIZES = 0.8;
/** A path stands for the tracks that stay within this many sizes of it. */
const COVER_SIZES = 0.12;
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
  { legs, middle }: Junction,
  scale: Scale,
): FoundRoute[] {
  const legOf = legsOfEnds(ends, legs);
  const groups = new Map<number, number[]>();
  for (const track of tracks.keys()) {
    if (legOf[2 * track] < 0 || legOf[2 * track + 1] < 0) continue;
    const key = legOf[2 * track] * legs.length + legOf[2 * track + 1];
    groups.set(key, [...(groups.get(key) ?? []), track]);
  }
  return [...groups]
    .sort(([a], [b]) => a - b)
    .flatMap(([key, members]) => {
      const completed = members.map((track) => {
        const line = complete(track, tracks, ends, legOf);
        return { line, share: lengthInSizes(tracks[track], scale) / lengthInSizes(line, scale) };
      });
      const whole = completed.filter(({ share }) => share >= COMPLETE_SHARE);
      if (whole.length === 0 && members.length < RECURRING) return [];
      const chosen = whole.length >= ENOUGH ? whole : completed.sort((a, b) => b.share - a.share).slice(0, ENOUGH);
      const stride = Math.ceil(chosen.length / MOST_TRACKS);
      const lines = chosen.filter((_, i) => i % stride === 0).map(({ line }) => line);
      const [from, to] = [Math.floor(key / legs.length), key % legs.length];
      const ways = usualWays(lines, scale);
      const seen = members.map((track) => tracks[track]);
      return { from, to, vehicles: members.length, checkpoint: bestSeen(ways.paths[0], seen, middle), ...ways };
    });
}

/** Each end's leg, or -1. An end within the view goes where the traffic that carries on from it goes. */
function legsOfEnds(ends: readonly End[], legs: readonly Gate[]): number[] {
  const own = new Map(legs.flatMap((leg, index) => leg.ends.map((end) => [end, index])));
  let shares = ends.map((end) => legs.map((_, leg): number => (own.get(end) === leg ? 1 : 0)));
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    const before = shares;
    shares = ends.map((end, i) => {
      if (own.has(end)) return before[i];
      const votes = legs.map((_, leg) =>
        end.carriers.reduce((sum, { path }) => sum + before[2 * path + (i % 2)][leg], 0),
      );
      return votes.map((vote) => vote / (end.carriers.length || 1));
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
): Polyline {
  let line = tracks[track];
  for (const side of [0, 1]) {
    let end = ends[2 * track + side];
    for (let hop = 0; hop < MOST_HOPS && !end.atEdge; hop++) {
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

function usualWays(lines: readonly Polyline[], scale: Scale): Pick<FoundRoute, "tracks" | "paths"> {
  const apart = lines.map((line) => lines.map((other) => farthestFrom(line, other, scale)));
  const typicalFirst = [...lines.keys()]
    .map((i) => ({ i, usual: median(apart.map((row) => row[i])), second: apart[i].toSorted((a, b) => a - b)[2] }))
    .filter(
      ({ second }, _, all) =>
        all.length < 2 * RECURRING || second < Math.max(STRAY_SIZES, 3 * median(all.map((a) => a.second))),
    )
    .sort((a, b) => a.usual - b.usual)
    .map(({ i }) => i);
  // Each next path is the track that is farthest from those chosen so far.
  const chosen = [typicalFirst[0]];
  while (chosen.length < MOST_PATHS) {
    const gaps = typicalFirst.map((i) => Math.min(...chosen.map((path) => apart[i][path])));
    const widest = Math.max(...gaps);
    if (widest < COVER_SIZES) break;
    chosen.push(typicalFirst[gaps.indexOf(widest)]);
  }
  return { tracks: typicalFirst.map((i) => lines[i]), paths: chosen.map((i) => lines[i]) };
}

/** How far `line` gets from `other`, in sizes. Both run the same way, so one walk along them finds it. */
function farthestFrom(line: Polyline, other: Polyline, scale: Scale): number {
  let [farthest, j] = [0, 0];
  for (let i = 0; i < line.length; i += 2) {
    const x = line[i];
    const y = line[i + 1];
    const squared = (k: number): number => (other[k] - x) ** 2 + (other[k + 1] - y) ** 2;
    while (j + 2 < other.length && (squared(j + 2) <= squared(j) || squared(j + 4) <= squared(j))) j += 2;
    if (j === 0 || j + 2 === other.length) {
      // One track may well be seen a little further than another.
      farthest = Math.max(farthest, sizesBetween(scale, x, y, other[j], other[j + 1]) / 4);
      continue;
    }
    const dx = other[j + 2] - other[j - 2];
    const dy = other[j + 3] - other[j - 1];
    const across = ((x - other[j]) * dy - (y - other[j + 1]) * dx) / (dx * dx + dy * dy || 1);
    farthest = Math.max(farthest, sizesBetween(scale, x, y, x + across * dy, y - across * dx));
  }
  return farthest;
}
