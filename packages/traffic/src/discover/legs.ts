import { median } from "../quantile.js";
import { norm, type Polyline, type Pose, sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";
import type { End } from "./ends.js";

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** Ends this near to a gate's first, in sizes and in direction, are in that gate: a lane or two. */
const GATE_SIZES = 1.5;
const GATE_COSINE = cosine(35);
/** Perspective fans a road's lanes out, and a roundabout's island splays its entry from its exit. */
const LANES_COSINE = cosine(25);
const CARRIAGEWAYS_COSINE = cosine(50);
/** Two groups of lanes that each carry both directions are two roads, unless they are as parallel as this. */
const PARALLEL_COSINE = cosine(12);
/** Ends this near, in sizes, to a leg with several times as many are part of it, even if they are turning. */
const AMID_SIZES = 3;
const AMID_SHARE = 0.25;
/** The widest central reservation, in sizes. */
const WIDEST_GAP_SIZES = 8;
/** Gates with more than this share of their traffic between them are on different legs: few drivers turn back. */
const U_TURN_SHARE = 0.1;
/** A leg needs this many ends, and this share of all. */
const LEAST_ENDS = 3;
const LEAST_SHARE = 0.003;
/** In a short clip, a gate with this share of the ends is no stray, however few they are. */
const STRAY_SHARE = 0.008;
/** A leg with less than this share of the ends is minor, and needs more to show that it is one. */
const MINOR_SHARE = 0.05;
/** A minor road whose tracks span this little of the usual is in the background. */
const BACKGROUND_SPAN = 0.3;
/** A road leads away from the junction, within this angle. */
const OUTWARD_COSINE = cosine(75);

/** Ends that lie together. Its direction points away from the junction. */
export interface Gate extends Pose {
  readonly ends: readonly End[];
}

export interface Junction {
  readonly legs: readonly Gate[];
  readonly middle: Position;
}

/** Groups the ends at the edge of the view into legs, clockwise on a picture whose y points down. */
export function findLegs(ends: readonly End[], tracks: readonly Polyline[], scale: Scale): Junction {
  const atEdge = ends.filter((end) => end.atEdge);
  const groups = joinGates(gatesOf(atEdge, scale), scale)
    .map((group) => gateOf(group.flatMap((gate) => gate.ends)))
    .filter((group) => group.ends.length >= Math.max(LEAST_ENDS, LEAST_SHARE * atEdge.length));
  const roads = dropBackground(groups, tracks);
  const legs = roads.filter((road) => !isBehindObstacle(road, roads));
  const middle = middleOf(legs);
  const bearing = ({ x, y }: Gate): number => Math.atan2(middle[0] - x, y - middle[1]);
  return { legs: legs.sort((a, b) => bearing(a) - bearing(b)), middle };
}

function gateOf(ends: readonly End[]): Gate {
  const [x, y, dx, dy] = (["x", "y", "dx", "dy"] as const).map((field) => median(ends.map((end) => end[field])));
  const length = norm(dx, dy) || 1;
  return { x, y, dx: dx / length, dy: dy / length, ends };
}

const agreement = (a: Pose, b: Pose): number => a.dx * b.dx + a.dy * b.dy;

function gatesOf(ends: readonly End[], scale: Scale): Gate[] {
  const together = (a: End, b: End): boolean =>
    a.side === b.side && agreement(a, b) > GATE_COSINE && sizesBetween(scale, a.x, a.y, b.x, b.y) < GATE_SIZES;
  const groups: End[][] = [];
  for (const end of ends) {
    const group = groups.find(([first]) => together(first, end));
    if (group) group.push(end);
    else groups.push([end]);
  }
  return groups.map(gateOf);
}

function dropBackground(groups: readonly Gate[], tracks: readonly Polyline[]): Gate[] {
  const spans = tracks.map((xy) => norm(xy[xy.length - 2] - xy[0], xy[xy.length - 1] - xy[1]));
  const spanOf = (ends: readonly End[]): number => median(ends.map(({ track }) => spans[track]));
  const all = groups.flatMap(({ ends }) => ends);
  return groups.filter(
    ({ ends }) => ends.length >= MINOR_SHARE * all.length || spanOf(ends) >= BACKGROUND_SPAN * spanOf(all),
  );
}

/** Tracks may keep ending where the road goes on: on their way in, or where many others are seen to carry on. */
function isBehindObstacle(gate: Gate, gates: readonly Gate[]): boolean {
  const others = gates.filter((other) => other !== gate);
  const mostly = (test: (end: End) => boolean): boolean => 2 * gate.ends.filter(test).length > gate.ends.length;
  if (others.length < 2 || !mostly(({ carriers }) => carriers.length > 0)) return false;
  const minor = gate.ends.length < MINOR_SHARE * others.reduce((sum, { ends }) => sum + ends.length, 0);
  if (minor && mostly(({ roadGoesOn }) => roadGoesOn)) return true;
  const [x, y] = middleOf(others);
  return gate.dx * (gate.x - x) + gate.dy * (gate.y - y) < OUTWARD_COSINE * norm(gate.x - x, gate.y - y);
}

/** Joins neighbouring gates, the most nearly parallel first, while nothing shows them to be different roads. */
function joinGates(gates: readonly Gate[], scale: Scale): Gate[][] {
  const total = gates.reduce((sum, { ends }) => sum + ends.length, 0);
  const leastEnds = Math.max(Math.min(LEAST_ENDS, STRAY_SHARE * total), (LEAST_SHARE * total) / 2);
  const pairs = gates.flatMap((a, i) =>
    gates.slice(i + 1).flatMap((b) => {
      const sizes = sizesBetween(scale, a.x, a.y, b.x, b.y);
      const least = a.ends[0].side === b.ends[0].side ? LANES_COSINE : CARRIAGEWAYS_COSINE;
      const sideBySide = sizes < WIDEST_GAP_SIZES && agreement(a, b) > least;
      // A gate of one or two stray tracks comes last, when it can no longer bridge two roads.
      const firm = sideBySide && Math.min(a.ends.length, b.ends.length) >= leastEnds;
      if (!firm && (sizes > AMID_SIZES || agreement(a, b) < 0)) return [];
      return { a, b, firm, order: Math.acos(Math.min(1, agreement(a, b))) + sizes / 20 + (firm ? 0 : 10) };
    }),
  );
  const groupOf = new Map(gates.map((gate) => [gate, [gate]]));
  for (const { a, b, firm } of pairs.sort((p, q) => p.order - q.order)) {
    const [first, second] = [groupOf.get(a) ?? [], groupOf.get(b) ?? []];
    if (first === second) continue;
    const [one, other] = [first, second].map((group) => gateOf(group.flatMap(({ ends }) => ends)));
    const [fewer, more] = [one.ends.length, other.ends.length].sort((p, q) => p - q);
    if (!firm && fewer >= LEAST_ENDS && fewer > AMID_SHARE * more) continue;
    if (fewer >= LEAST_ENDS && areDifferentRoads(one, other, a.ends[0].side !== b.ends[0].side)) continue;
    first.push(...second);
    for (const gate of second) groupOf.set(gate, first);
  }
  return [...new Set(groupOf.values())];
}

/** `meetHeadOn` says that the two touch where an entry lies beside an exit. */
function areDifferentRoads(a: Gate, b: Gate, meetHeadOn: boolean): boolean {
  const tracks = new Set(a.ends.map(({ track }) => track));
  const between = b.ends.filter(({ track }) => tracks.has(track)).length / Math.min(a.ends.length, b.ends.length);
  if (agreement(a, b) > PARALLEL_COSINE) return between > 5 * U_TURN_SHARE;
  const isTwoWay = ({ ends }: Gate): boolean => {
    const entries = ends.filter(({ side }) => side === "entry").length;
    return Math.min(entries, ends.length - entries) > U_TURN_SHARE * ends.length;
  };
  // Across one road, the direction of the traffic changes only once.
  return between > U_TURN_SHARE || (isTwoWay(a) && isTwoWay(b)) || (meetHeadOn && (isTwoWay(a) || isTwoWay(b)));
}

/** The point nearest to all the legs' axes. Along a plain road, where they leave it open, it is half way. */
function middleOf(legs: readonly Gate[]): Position {
  const pull = 0.01;
  let [xx, xy, yy, bx, by] = [0, 0, 0, 0, 0];
  for (const leg of legs) {
    const sides = (["entry", "exit"] as const)
      .map((side) => leg.ends.filter((end) => end.side === side))
      .filter((ends) => ends.length > 0)
      .map(gateOf);
    for (const { x, y, dx, dy } of sides) {
      const [a, b, c] = [dy * dy + pull, -dx * dy, dx * dx + pull].map((term) => term / sides.length);
      [xx, xy, yy, bx, by] = [xx + a, xy + b, yy + c, bx + a * x + b * y, by + b * x + c * y];
    }
  }
  const determinant = xx * yy - xy * xy;
  return [(yy * bx - xy * by) / determinant, (xx * by - xy * bx) / determinant];
}
