import { median } from "../quantile.js";
import { norm, type Pose, sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { End } from "./ends.js";

/** Ends this near to a gate's first, in sizes and in direction, are in that gate: a lane or two. */
const GATE_SIZES = 1.5;
const GATE_DEGREES = 35;
/** Gates this near, in sizes, are one lane. Far from a low camera, its tracks still head the way of their turns. */
const SAME_LANE_SIZES = 0.3;
/** Perspective fans a road's lanes out by up to this; a roundabout's island draws its entry and exit in by more. */
const FANNED_DEGREES = 30;
const DRAWN_IN_DEGREES = 60;
/** Lanes at more than this to each other are never on one road. */
const SQUARE_DEGREES = 90;
/** The widest central reservation, in sizes. */
const WIDEST_GAP_SIZES = 9;
/** Groups of lanes are one road if they are as parallel as this, unless most of their traffic runs between them. */
const PARALLEL_DEGREES = 12;
/** Otherwise this share of it is enough to tell two roads: few drivers turn back. */
const U_TURN_SHARE = 0.1;
/** Ends this near, in sizes, to a road with several times as many are part of it, even if they are turning. */
const AMID_SIZES = 3;
const AMID_SHARE = 0.25;
/** Fewer ends than this are strays, unless the clip is so short that they are this share of all. */
export const LEAST_ENDS = 3;
const STRAY_SHARE = 0.008;

/** Ends that lie together. Its direction points away from the junction. */
export interface Gate extends Pose {
  readonly ends: readonly End[];
}

export function gateOf(ends: readonly End[]): Gate {
  const [x, y, dx, dy] = (["x", "y", "dx", "dy"] as const).map((field) => median(ends.map((end) => end[field])));
  const length = norm(dx, dy) || 1;
  return { x, y, dx: dx / length, dy: dy / length, ends };
}

const degreesBetween = (a: Pose, b: Pose): number =>
  (Math.acos(Math.min(1, a.dx * b.dx + a.dy * b.dy)) * 180) / Math.PI;

/** How far two directions on one road may differ, given whether they spread or close as they lead away. */
const usualDegrees = (a: Pose, b: Pose): number =>
  (a.dx - b.dx) * (a.x - b.x) + (a.dy - b.dy) * (a.y - b.y) > 0 ? FANNED_DEGREES : DRAWN_IN_DEGREES;

const sizesApart = (a: Pose, b: Pose, scale: Scale): number => sizesBetween(scale, a.x, a.y, b.x, b.y);
const entryShare = ({ ends }: Gate): number => ends.filter(({ side }) => side === "entry").length / ends.length;
const isTwoWay = (gate: Gate): boolean => Math.min(entryShare(gate), 1 - entryShare(gate)) > U_TURN_SHARE;

/** The share of the lesser gate's traffic that runs from one of the two to the other. */
function shareBetween(a: Gate, b: Gate): number {
  const tracks = new Set(a.ends.map(({ track }) => track));
  return b.ends.filter(({ track }) => tracks.has(track)).length / Math.min(a.ends.length, b.ends.length);
}

/** Groups ends into roads. Neighbours are joined, the most alike first, while nothing shows them to be two roads. */
export function groupEnds(ends: readonly End[], scale: Scale): Gate[] {
  const gates = lanesOf(ends, scale);
  const leastEnds = Math.min(LEAST_ENDS, STRAY_SHARE * ends.length);
  const pairs = gates.flatMap((a, i) => gates.slice(i + 1).flatMap((b) => pairOf(a, b, leastEnds, scale) ?? []));
  const roadOf = new Map(gates.map((gate) => [gate, { gates: [gate], whole: gate }]));
  // Strays come last, when they can no longer bridge two roads.
  for (const { a, b, firm, touching, sameLane } of pairs.sort(
    (p, q) => Number(q.firm) - Number(p.firm) || p.unlike - q.unlike,
  )) {
    const [first, second] = [roadOf.get(a), roadOf.get(b)];
    if (!first || !second || first === second) continue;
    const [fewer, more] = [first.whole.ends.length, second.whole.ends.length].sort((p, q) => p - q);
    if (fewer >= LEAST_ENDS && !sameLane) {
      if (!firm && fewer > AMID_SHARE * more) continue;
      if (areTwoRoads(first.whole, second.whole, touching, a.ends[0].side !== b.ends[0].side)) continue;
    }
    first.gates.push(...second.gates);
    first.whole = gateOf([...first.whole.ends, ...second.whole.ends]);
    for (const gate of second.gates) roadOf.set(gate, first);
  }
  return [...new Set(roadOf.values())].map(({ whole }) => whole);
}

/** An entry and an exit that lie side by side, with no traffic from one to the other, are the halves of one road. */
export function pairCarriageways(roads: readonly Gate[], scale: Scale): Gate[] {
  const oneWay = roads.filter((road) => !isTwoWay(road));
  const isEntry = (road: Gate): boolean => entryShare(road) > 0.5;
  const pairs = oneWay
    .filter(isEntry)
    .flatMap((a) => oneWay.filter((b) => !isEntry(b)).map((b) => ({ a, b, sizes: sizesApart(a, b, scale) })))
    .filter(({ a, b, sizes }) => sizes < WIDEST_GAP_SIZES && degreesBetween(a, b) < 2 * usualDegrees(a, b))
    .filter(({ a, b }) => shareBetween(a, b) < U_TURN_SHARE / 2)
    .sort((p, q) => p.sizes - q.sizes);
  const paired = new Set(roads);
  for (const { a, b } of pairs) {
    if (!paired.has(a) || !paired.delete(b)) continue;
    paired.delete(a);
    paired.add(gateOf([...a.ends, ...b.ends]));
  }
  return [...paired];
}

function lanesOf(ends: readonly End[], scale: Scale): Gate[] {
  const together = (a: End, b: End): boolean =>
    a.side === b.side && sizesApart(a, b, scale) < GATE_SIZES && degreesBetween(a, b) < GATE_DEGREES;
  const groups: End[][] = [];
  for (const end of ends) {
    const group = groups.find(([first]) => together(first, end));
    if (group) group.push(end);
    else groups.push([end]);
  }
  return groups.map(gateOf);
}

/** Two gates that may be on one road. The pair is firm if both are well used, and they touch or lie side by side. */
function pairOf(a: Gate, b: Gate, leastEnds: number, scale: Scale) {
  const sizes = sizesApart(a, b, scale);
  const degrees = degreesBetween(a, b);
  const sameLane = sizes < SAME_LANE_SIZES && a.ends[0].side === b.ends[0].side;
  if (degrees > SQUARE_DEGREES && !sameLane) return undefined;
  const unlike = norm(degrees / usualDegrees(a, b), sizes / WIDEST_GAP_SIZES);
  // On a short leg, a track's direction is still that of its turn, and only its place tells.
  const touching = sizes < GATE_SIZES * Math.sqrt(scale.flattening);
  const firm = (touching || unlike < 1) && Math.min(a.ends.length, b.ends.length) >= leastEnds;
  return firm || sizes < AMID_SIZES ? { a, b, firm, touching, sameLane, unlike } : undefined;
}

/** `headOn` says that the two meet where an entry lies beside an exit. */
function areTwoRoads(a: Gate, b: Gate, touching: boolean, headOn: boolean): boolean {
  const between = shareBetween(a, b);
  const degrees = degreesBetween(a, b);
  if (degrees > SQUARE_DEGREES) return true;
  if (touching || degrees <= PARALLEL_DEGREES) return between > 0.5;
  // Across one road, the direction of the traffic changes only once.
  return between > U_TURN_SHARE || (headOn ? isTwoWay(a) || isTwoWay(b) : isTwoWay(a) && isTwoWay(b));
}
