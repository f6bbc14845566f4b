/** A way through the junction, as points a metre apart: east and north of its middle, in metres. */
export interface Route {
  readonly movement: string;
  readonly east: Float64Array;
  readonly north: Float64Array;
  /** Metres along the route at which it is nearest the junction's middle. */
  readonly middle: number;
  /** Metres a second at which its bend can be taken. */
  readonly bendSpeed: number;
}

export type Turn = "L" | "T" | "R" | "U";
type Point = readonly [number, number];

/** Directions of travel on entry, clockwise. */
export const APPROACHES = ["NB", "EB", "SB", "WB"] as const;
/** Metres right of the centre line. Traffic drives on the right: a lane for left turns, then two for the rest. */
const LANES = [2, 5.3, 8.6];
const LEG_METRES = 60;
const BOX_METRES = 14;
/** Metres along every route from its start to the stop line. */
export const STOP_LINE = LEG_METRES - BOX_METRES;

/** The control points of a northbound route: straight in, a cubic curve across the junction, and straight out. */
function northbound(turn: Turn, lane: number): Point[] {
  const [side, box, leg] = [LANES[lane], BOX_METRES, LEG_METRES];
  const entry: Point[] = [
    [side, -leg],
    [side, -box],
  ];
  if (turn === "T") return [...entry, [side, -box / 3], [side, box / 3], [side, box], [side, leg]];
  if (turn === "L") return [...entry, [side, -5], [-5, side], [-box, side], [-leg, side]];
  if (turn === "R") return [...entry, [side, -11], [11, -side], [box, -side], [leg, -side]];
  return [...entry, [side, -4], [-LANES[2], -4], [-LANES[2], -box], [-LANES[2], -leg]];
}

function routeThrough(movement: string, approach: number, controls: readonly Point[], bendSpeed: number): Route {
  const [start, a, b, c, d, end] = controls;
  const curve = Array.from({ length: 33 }, (_, i): Point => {
    const [t, u] = [i / 32, 1 - i / 32];
    const mix = (axis: number): number =>
      u ** 3 * a[axis] + 3 * u * u * t * b[axis] + 3 * u * t * t * c[axis] + t ** 3 * d[axis];
    return [mix(0), mix(1)];
  });
  const points = evenlySpaced([start, ...curve, end]);
  const [cos, sin] = [[1, 0, -1, 0][approach], [0, 1, 0, -1][approach]];
  const distances = points.map(([x, y]) => Math.hypot(x, y));
  return {
    movement,
    east: Float64Array.from(points, ([x, y]) => cos * x + sin * y),
    north: Float64Array.from(points, ([x, y]) => cos * y - sin * x),
    middle: distances.indexOf(Math.min(...distances)),
    bendSpeed,
  };
}

function evenlySpaced(line: readonly Point[]): Point[] {
  const points: Point[] = [];
  let next = 0;
  for (let i = 1; i < line.length; i++) {
    const [[x, y], [toX, toY]] = [line[i - 1], line[i]];
    const length = Math.hypot(toX - x, toY - y);
    for (; next < length; next++) points.push([x + ((toX - x) * next) / length, y + ((toY - y) * next) / length]);
    next -= length;
  }
  return points;
}

/** The route of a turn from one lane of an approach. */
export function laneRoute(approach: number, turn: Turn, lane: number): Route {
  const bendSpeed = { L: 7, T: Infinity, R: 5, U: 3.5 }[turn];
  return routeThrough(APPROACHES[approach] + turn, approach, northbound(turn, lane), bendSpeed);
}

/** Straight through, on the side of the oncoming traffic. */
export function wrongWayRoute(approach: number): Route {
  const mirrored = northbound("T", 1).map(([x, y]): Point => [-x, y]);
  return routeThrough(`${APPROACHES[approach]}T`, approach, mirrored, Infinity);
}

/** A right turn that cuts across the corner's verge. */
export function offRoadRoute(approach: number): Route {
  const [side, leg] = [LANES[2], LEG_METRES];
  const controls: Point[] = [
    [side, -leg],
    [side, -46],
    [side, -34],
    [34, -side],
    [46, -side],
    [leg, -side],
  ];
  return routeThrough(`${APPROACHES[approach]}R`, approach, controls, 6);
}
