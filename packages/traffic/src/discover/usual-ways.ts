import { median } from "../quantile.js";
import type { PathIndex } from "../repair/path-index.js";
import { type Polyline, poseAt, sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";

/** The most paths that a site stores for a route. */
const MOST_PATHS = 20;
/** A path stands for the tracks that stay within this many sizes of it. */
const COVER_SIZES = 0.12;
/** A route with fewer tracks than this has no usual way to differ from. */
const LEAST_TRACKS = 6;
/** A track is odd if it is several times as far from its second nearest as most are, and at least this many sizes. */
const ODD_RATIO = 3;
const ODD_SIZES = 0.3;
/** It is odd, too, if for this many points it has fewer than two others, of any route, within this many sizes. */
const ALONE_POINTS = 4;
const ALONE_SIZES = 0.2;
const ALONE_SHARE = 0.04;

/**
 * Leaves out a route's odd tracks, which must not come to seem normal, and picks a few of the rest as paths that cover
 * them all. Both lists have the most typical first.
 */
export function usualWays(
  lines: readonly Polyline[],
  traffic: PathIndex,
  scale: Scale,
): { tracks: Polyline[]; paths: Polyline[] } {
  const apart = lines.map((line) => lines.map((other) => farthestFrom(line, other, scale)));
  const secondNearest = apart.map((row) => row.toSorted((a, b) => a - b)[2]);
  const judged = lines.length >= LEAST_TRACKS;
  const odd = judged ? Math.max(ODD_SIZES, ODD_RATIO * median(secondNearest)) : Infinity;
  const remoteness = lines.map((_, i) => median(apart.map((row) => row[i])));
  const usual = [...lines.keys()]
    .filter((i) => !(secondNearest[i] > odd))
    .sort((a, b) => remoteness[a] - remoteness[b]);
  const alone = new Set<number>();
  const paths = cover(usual, apart, (i) => !(judged && goesAlone(lines[i], traffic, scale) && alone.add(i)));
  // Where traffic is thin, many tracks go alone, and that is no sign of anything.
  const thin = alone.size > 1 + ALONE_SHARE * lines.length;
  return {
    tracks: usual.filter((i) => thin || !alone.has(i)).map((i) => lines[i]),
    paths: (thin ? cover(usual, apart, () => true) : paths).map((i) => lines[i]),
  };
}

/** Starts with the first track, and keeps adding the acceptable one that is farthest from those chosen. */
function cover(tracks: readonly number[], apart: readonly number[][], accepts: (track: number) => boolean): number[] {
  const [chosen, rest] = [tracks.slice(0, 1), tracks.slice(1)];
  while (chosen.length < MOST_PATHS && rest.length > 0) {
    const gaps = rest.map((i) => Math.min(...chosen.map((path) => apart[i][path])));
    const widest = Math.max(...gaps);
    if (widest < COVER_SIZES) break;
    chosen.push(...rest.splice(gaps.indexOf(widest), 1).filter(accepts));
  }
  return chosen;
}

function goesAlone(line: Polyline, traffic: PathIndex, { jitter }: Scale): boolean {
  let alone = 0;
  for (let i = 0; i < line.length / 2 && alone < ALONE_POINTS; i++) {
    alone = traffic.passes(poseAt(line, i, 1, 1), ALONE_SIZES + 2 * jitter).length < 3 ? alone + 1 : 0;
  }
  return alone === ALONE_POINTS;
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
