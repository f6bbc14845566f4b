import { median } from "../quantile.js";
import { norm, type Polyline } from "../repair/polyline.js";
import type { Scale } from "../repair/scale.js";
import type { Position } from "../site.js";
import type { End } from "./ends.js";
import { type Gate, gateOf, groupEnds, LEAST_ENDS, pairCarriageways } from "./gates.js";

/** A leg needs this share of all ends, besides {@link LEAST_ENDS}. */
const LEAST_SHARE = 0.003;
/** A leg with less than this share of the ends is minor, and needs more to show that it is one. */
const MINOR_SHARE = 0.05;
/** A minor road whose tracks span this little of the usual is in the background. */
const BACKGROUND_SPAN = 0.3;
/** A road leads away from the junction, to within 75°. */
const OUTWARD_COSINE = 0.26;

export interface Junction {
  readonly legs: readonly Gate[];
  readonly middle: Position;
  /** The tracks on roads that have nothing to do with it. */
  readonly background: ReadonlySet<number>;
}

/** Groups the ends at the edge of the view into legs, clockwise on a picture whose y points down. */
export function findLegs(ends: readonly End[], tracks: readonly Polyline[], scale: Scale): Junction {
  const atEdge = ends.filter((end) => end.atEdge);
  const groups = groupEnds(atEdge, scale).filter(
    (group) => group.ends.length >= Math.max(LEAST_ENDS, LEAST_SHARE * atEdge.length),
  );
  const roads = dropBackground(groups, tracks);
  const legs = pairCarriageways(
    roads.filter((road) => !isBehindObstacle(road, roads)),
    scale,
  );
  const middle = middleOf(legs);
  const background = new Set(
    groups.filter((group) => !roads.includes(group)).flatMap(({ ends }) => ends.map(({ track }) => track)),
  );
  const bearing = ({ x, y }: Gate): number => Math.atan2(middle[0] - x, y - middle[1]);
  return { legs: legs.sort((a, b) => bearing(a) - bearing(b)), middle, background };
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
  if (others.length < 2) return false;
  const minor = gate.ends.length < MINOR_SHARE * others.reduce((sum, { ends }) => sum + ends.length, 0);
  if (minor && mostly(({ roadGoesOn }) => roadGoesOn)) return true;
  if (!mostly(({ carriers }) => carriers.length > 0)) return false;
  const [x, y] = middleOf(gates);
  return gate.dx * (gate.x - x) + gate.dy * (gate.y - y) < OUTWARD_COSINE * norm(gate.x - x, gate.y - y);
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
