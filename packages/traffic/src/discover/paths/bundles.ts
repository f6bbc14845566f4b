// A bundle is the shapes that run the same way, in whichever lane. The gap between two shapes is the root mean square
// distance between their matching points, as a share of their length, so that it needs no unit.

import { boundsOf, fitScaling, meanOf } from "@trajnet/preprocess";
import { quantile } from "../../quantile.js";
import { settle } from "./settle.js";
import { lengthOf, POINTS, type Shape, squaredDistance } from "./shape.js";

/** A road is narrower than this share of the stretch that a camera sees, and a turn departs from it by more. */
const WIDEST_GAP = 0.2;
/** A much smaller bundle this near is the other's fringe: its tracks start late, end early or swing wide. */
const FRINGE_GAP = 0.3;
const FRINGE_SHARE = 0.2;
/** A scrap of track is measured as if it had this share of a long track's length, or each would be alone. */
const SHORTEST_SHARE = 0.25;
/** In spreads of its points: a straight track is 4.6 long, and a right-angled turn about 6. */
const CURLED_LENGTH = 6.4;
/** Bounds the work for each track, and the quadratic work of merging. Tracks too diverse for it get wider bundles. */
const MOST_SEEDS = 2048;
/** Each round sharpens the metric for the next. Few tracks move after these. */
const SETTLING_ROUNDS = 3;

interface Bundle {
  centre: Shape;
  length: number;
  members: number[];
}

/** Groups shapes into bundles of their indices. A shape that is like no other stays alone. */
export function findBundles(shapes: readonly Shape[]): number[][] {
  if (shapes.length === 0) return [];
  const longTrack = quantile(shapes.map(reachOf), 0.9) || diagonalOf(shapes) || 1;
  const bundleOf = (members: number[], centre = meanOf(members.map((i) => shapes[i]))): Bundle => ({
    centre,
    length: Math.max(reachOf(centre), SHORTEST_SHARE * longTrack),
    members,
  });
  const singles = shapes.map((shape, i) => bundleOf([i], shape));

  let seeds: Bundle[] | undefined;
  for (let radius = WIDEST_GAP / 2; seeds === undefined; radius *= 1.25) seeds = gatherRoundSeeds(singles, radius);
  const join = (a: Bundle, b: Bundle): Bundle => {
    const share = b.members.length / (a.members.length + b.members.length);
    return bundleOf(
      a.members.concat(b.members),
      a.centre.map((value, i) => value + share * (b.centre[i] - value)),
    );
  };
  const bundles = withoutFringes(
    mergeNearest(
      seeds.map(({ members }) => bundleOf(members)),
      join,
    ),
    join,
  );
  let groups = bundles.map(({ members }) => members);
  for (let round = 0; round < SETTLING_ROUNDS; round++) groups = settle(shapes, groups);
  return groups;
}

/** Puts each shape with the nearest seed within `radius`, or makes it a seed. Gives up past `MOST_SEEDS`. */
function gatherRoundSeeds(singles: readonly Bundle[], radius: number): Bundle[] | undefined {
  const seeds: Bundle[] = [];
  for (const single of singles) {
    const seed = nearest(single, seeds, radius);
    if (seed >= 0) seeds[seed].members.push(single.members[0]);
    else if (seeds.push({ ...single, members: [...single.members] }) > MOST_SEEDS) return undefined;
  }
  return seeds;
}

/** Centroid linkage: joins the nearest two bundles for as long as any two are within `WIDEST_GAP`. */
function mergeNearest(seeds: readonly Bundle[], join: (a: Bundle, b: Bundle) => Bundle): Bundle[] {
  const bundles = [...seeds];
  const pairOf = (a: Bundle): { a: Bundle; b: Bundle; gap: number }[] => {
    const b = bundles[nearest(a, bundles, WIDEST_GAP)];
    return b ? [{ a, b, gap: gapBetween(a, b) }] : [];
  };
  let pairs = bundles.flatMap(pairOf);
  while (pairs.length > 0) {
    const { a, b } = pairs.reduce((best, pair) => (pair.gap < best.gap ? pair : best));
    const joined = join(a, b);
    bundles[bundles.indexOf(a)] = joined;
    bundles.splice(bundles.indexOf(b), 1);
    pairs = pairs
      .filter((pair) => pair.a !== a && pair.a !== b)
      .flatMap((pair) => (pair.b === a || pair.b === b ? pairOf(pair.a) : pair))
      .concat(pairOf(joined));
  }
  return bundles;
}

function withoutFringes(bundles: readonly Bundle[], join: (a: Bundle, b: Bundle) => Bundle): Bundle[] {
  const kept: Bundle[] = [];
  for (const bundle of [...bundles].sort((a, b) => b.members.length - a.members.length)) {
    const hosts = kept.filter(({ members }) => bundle.members.length <= FRINGE_SHARE * members.length);
    const host = hosts[nearest(bundle, hosts, FRINGE_GAP)];
    if (host) kept[kept.indexOf(host)] = join(host, bundle);
    else kept.push(bundle);
  }
  return kept;
}

/** The index of the nearest other bundle whose gap is under `within`, or -1. */
function nearest(bundle: Bundle, others: readonly Bundle[], within: number): number {
  let found = -1;
  let least = within * within;
  for (let i = 0; i < others.length; i++) {
    const scale = POINTS * ((bundle.length + others[i].length) / 2) ** 2;
    const squared = squaredDistance(bundle.centre, others[i].centre, least * scale);
    if (squared < least * scale && others[i] !== bundle) {
      least = squared / scale;
      found = i;
    }
  }
  return found;
}

function gapBetween(a: Bundle, b: Bundle): number {
  return Math.sqrt(squaredDistance(a.centre, b.centre) / POINTS) / ((a.length + b.length) / 2);
}

/** A shape's length, unless it curls up: what a scribble covers is far less than the ink that it takes. */
function reachOf(shape: Shape): number {
  return Math.min(lengthOf(shape), CURLED_LENGTH * fitScaling(shape).spread);
}

function diagonalOf(shapes: readonly Shape[]): number {
  const [minX, minY, maxX, maxY] = boundsOf(shapes.map((xy) => ({ xy })));
  return Math.hypot(maxX - minX, maxY - minY);
}
