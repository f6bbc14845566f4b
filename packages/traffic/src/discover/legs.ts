import { median } from "../quantile.js";
import { norm, type Polyline, type Pose, sizesBetween } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";
import type { End } from "./ends.js";

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** Ends this near to a gate's first, in sizes and in direction, are in that gate: a lane or two. */
const GATE_SIZES = 1.5;
const GATE_COSINE = cosine(20);
/** Perspective fans a road's lanes out, and a roundabout's island splays its entry from its exit. */
const LANES_COSINE = cosine(25);
const CARRIAGEWAYS_COSINE = cosine(50);
/** Two groups of lanes that each carry both directions are two roads, unless they are as parallel as this. */
const PARALLEL_COSINE = cosine(12);
/** The widest central reservation, in sizes. */
const WIDEST_GAP_SIZES = 8;
/** Gates with more than this share of their traffic between them are on different legs: few drivers turn back. */
const U_TURN_SHARE = 0.1;
/** A leg needs this many ends, and this share of all. */
const LEAST_ENDS = 3;
const LEAST_SHARE = 0.003;
/** Traffic that spans less than this share of the main traffic's span, and never meets it, is in the background. */
const BACKGROUND_SPAN = 0.3;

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
  const gates = dropBackground(gatesOf(atEdge, scale), tracks);
  const legs = joinGates(gates, scale)
    .map((group) => gateOf(group.flatMap((gate) => gate.ends)))
    .filter((leg) => leg.ends.length >= Math.max(LEAST_ENDS, LEAST_SHARE * atEdge.length));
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

function dropBackground(gates: readonly Gate[], tracks: readonly Polyline[]): Gate[] {
  const spans = tracks.map((xy) => norm(xy[xy.length - 2] - xy[0], xy[xy.length - 1] - xy[1]));
  const main = median(gates.flatMap(({ ends }) => ends.map(({ track }) => spans[track])));
  const gateOfEnd = new Map(gates.flatMap((gate) => gate.ends.map((end) => [`${end.side}${end.track}`, gate])));
  // A short track with one end at the edge is a fragment; with both, it is the whole of a short road.
  const isShortRoad = ({ track, side }: End): boolean =>
    spans[track] < BACKGROUND_SPAN * main && gateOfEnd.has(`${side === "entry" ? "exit" : "entry"}${track}`);
  return gates.filter(({ ends }) => 2 * ends.filter(isShortRoad).length <= ends.length);
}

/** Joins neighbouring gates, the most nearly parallel first, while nothing shows them to be different roads. */
function joinGates(gates: readonly Gate[], scale: Scale): Gate[][] {
  const pairs = gates.flatMap((a, i) =>
    gates.slice(i + 1).flatMap((b) => {
      const sizes = sizesBetween(scale, a.x, a.y, b.x, b.y);
      const least = a.ends[0].side === b.ends[0].side ? LANES_COSINE : CARRIAGEWAYS_COSINE;
      if (sizes > WIDEST_GAP_SIZES || agreement(a, b) < least) return [];
      // A gate of one or two stray tracks comes last, when it can no longer bridge two roads.
      const stray = Math.min(a.ends.length, b.ends.length) < LEAST_ENDS;
      return { a, b, stray, order: Math.acos(Math.min(1, agreement(a, b))) + sizes / 20 + (stray ? 10 : 0) };
    }),
  );
  const groupOf = new Map(gates.map((gate) => [gate, [gate]]));
  for (const { a, b } of pairs.sort((p, q) => p.order - q.order)) {
    const [first, second] = [groupOf.get(a) ?? [], groupOf.get(b) ?? []];
    if (first === second || areDifferentRoads(first, second)) continue;
    first.push(...second);
    for (const gate of second) groupOf.set(gate, first);
  }
  return [...new Set(groupOf.values())];
}

function areDifferentRoads(first: readonly Gate[], second: readonly Gate[]): boolean {
  const [a, b] = [first, second].map((gates) => gateOf(gates.flatMap(({ ends }) => ends)));
  const fewer = Math.min(a.ends.length, b.ends.length);
  if (fewer < LEAST_ENDS) return false;
  if (agreement(a, b) < CARRIAGEWAYS_COSINE) return true;
  const tracks = new Set(a.ends.map(({ track }) => track));
  const between = b.ends.filter(({ track }) => tracks.has(track)).length / fewer;
  if (agreement(a, b) > PARALLEL_COSINE) return between > 5 * U_TURN_SHARE;
  const isTwoWay = ({ ends }: Gate): boolean => {
    const entries = ends.filter(({ side }) => side === "entry").length;
    return Math.min(entries, ends.length - entries) > U_TURN_SHARE * ends.length;
  };
  return between > U_TURN_SHARE || (isTwoWay(a) && isTwoWay(b));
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
