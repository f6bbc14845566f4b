import { meanOf, principalScores } from "@trajnet/preprocess";
import { distanceTo, type TypicalTrack } from "./typical-tracks.js";

/** Beyond one for each class, no typical track is added once there are this many: it bounds the time to score. */
const MOST_TYPICAL = 64;
/** The mean of fewer shapes would follow single odd ones. */
const SMALLEST_GROUP = 5;
/** In units of the inputs' spread. Tracks that are exact copies still allow for a tracker's noise. */
const LEAST_WIDTH = 0.01;

interface Group {
  readonly members: readonly Float32Array[];
  readonly shape: Float32Array;
  /** The sums of the members' distances from `shape`, and of their squares. */
  readonly distance: number;
  readonly squares: number;
}

/**
 * Sums up the shapes of each class in typical tracks, about as many in all as the square root of the shapes' number.
 * Each class starts as one group, and the group that its mean fits worst is halved again and again.
 */
export function summarise(classes: readonly (readonly Float32Array[])[]): TypicalTrack[] {
  const groups = classes.filter((members) => members.length > 0).map(groupOf);
  const count = groups.reduce((sum, { members }) => sum + members.length, 0);
  while (groups.length < Math.min(MOST_TYPICAL, Math.sqrt(count))) {
    const divisible = groups.filter(({ members }) => members.length >= 2 * SMALLEST_GROUP);
    if (divisible.length === 0) break;
    const worst = divisible.reduce((a, b) => (b.squares > a.squares ? b : a));
    groups.splice(groups.indexOf(worst), 1, ...halve(worst).map(groupOf));
  }
  const usual = groups.reduce((sum, { distance }) => sum + distance, 0) / count;
  return groups.map(({ members, shape, distance }) => {
    // A group's own width is uncertain, and says little of the tracks beyond it: meet the usual width half-way.
    const own = (distance + SMALLEST_GROUP * usual) / (members.length + SMALLEST_GROUP);
    return { shape, width: Math.fround(Math.max(LEAST_WIDTH, Math.sqrt(own * usual))) };
  });
}

function groupOf(members: readonly Float32Array[]): Group {
  const shape = new Float32Array(meanOf(members));
  const distanceOf = distanceTo([{ shape, width: 1 }]);
  let distance = 0;
  let squares = 0;
  for (const member of members) {
    const own = distanceOf(member, 0);
    distance += own;
    squares += own * own;
  }
  return { members, shape, distance, squares };
}

/** Cuts a group at its mean, across the direction in which it varies most. */
function halve({ members }: Group): Float32Array[][] {
  const positions = principalScores(members);
  const sorted = members
    .map((_, i) => i)
    .sort((a, b) => positions[a] - positions[b])
    .map((i) => members[i]);
  const below = positions.filter((position) => position < 0).length;
  const cut = Math.min(Math.max(below, SMALLEST_GROUP), members.length - SMALLEST_GROUP);
  return [sorted.slice(0, cut), sorted.slice(cut)];
}
