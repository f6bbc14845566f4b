export const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"] as const;

export type Compass = (typeof COMPASS)[number];
export type Turn = "L" | "T" | "R" | "U";

const POINT_DEGREES = 360 / COMPASS.length;
/** Four legs are always N, E, S and W, and fewer are unless they are more than 45° off. Among more, a few degrees decide. */
const betweenCost = (legs: number): number => (legs === 4 ? 360 : legs < 4 ? 46 : 15) ** 2;
/** How much a camera on a pole may flatten the ground. The first is the likeliest, and wins a tie. */
const FLATTENINGS = [0.5, 0.7, 0.35, 1];

/** Across and up, as a person sees the picture or map. */
export type Direction = readonly [number, number];

/** Degrees clockwise from the top, from 0 to 360. */
export const bearingOf = ([across, up]: Direction): number => ((Math.atan2(across, up) * 180) / Math.PI + 360) % 360;

/**
 * Gives each leg its own point of the compass, as an index into {@link COMPASS}. The legs come in clockwise order and
 * keep it, since perspective bends angles but never changes the order. More than eight legs get none.
 */
export function compassPoints(legs: readonly Direction[], north: number, sideView: boolean): number[] | undefined {
  const northward: Direction = [Math.sin((north * Math.PI) / 180), Math.cos((north * Math.PI) / 180)];
  let [best, least]: [number[] | undefined, number] = [undefined, Infinity];
  for (const [rank, flattening] of (sideView ? FLATTENINGS : [1]).entries()) {
    const onGround = ([across, up]: Direction): number => bearingOf([across, up / flattening]);
    const bearings = legs.map((leg) => onGround(leg) - onGround(northward));
    for (const points of clockwiseChoices(legs.length)) {
      const cost = points.reduce(
        (sum, point, leg) => {
          const off = ((bearings[leg] - point * POINT_DEGREES + 900) % 360) - 180;
          return sum + off ** 2 + (point % 2) * betweenCost(legs.length);
        },
        rank * 100 * legs.length,
      );
      if (cost < least) [best, least] = [points, cost];
    }
  }
  return best;
}

function* clockwiseChoices(count: number): Generator<number[]> {
  for (let chosen = 0; chosen < 2 ** COMPASS.length; chosen++) {
    const points = [...COMPASS.keys()].filter((point) => chosen & (1 << point));
    if (points.length === count) yield* points.map((_, first) => [...points.slice(first), ...points.slice(0, first)]);
  }
}

/** The direction of travel of traffic that enters from a point: `NB` from the south, `NE` from the south-west. */
export function approachFrom(point: number): string {
  const heading = COMPASS[(point + COMPASS.length / 2) % COMPASS.length];
  return heading.length === 1 ? `${heading}B` : heading;
}

/** The turn between two of the legs. A road that only bends is driven through, and so is a skewed crossroads. */
export function turnBetween(points: readonly number[], from: number, to: number): Turn {
  if (from === to) return "U";
  const byOrder = points.length === 2 || points.length === 4;
  const [steps, circle] = byOrder ? [to - from, points.length] : [points[to] - points[from], COMPASS.length];
  const clockwise = (steps + circle) % circle;
  return 2 * clockwise === circle ? "T" : 2 * clockwise < circle ? "L" : "R";
}
