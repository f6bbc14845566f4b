import { median, quantile } from "../quantile.js";
import { className, roadUserOf } from "./classes.js";
import { movingTracks, type Sample, type SampledTrack } from "./sample.js";

/**
 * How lengths look in the tracks' coordinates. Every threshold of distance is in "sizes": the geometric mean of a
 * car's length and width, about 3 metres, as it appears at that place.
 */
export interface Scale {
  /** The size at x, y is `size[0] + size[1] * x + size[2] * y`, and at least `least`. */
  readonly size: readonly [number, number, number];
  readonly least: number;
  /** How far below a box's centre it meets the ground, in heights: 0.5 from a pole, 0 from above. */
  readonly foot: number;
  /** How much shorter a length on the ground looks when it points up the picture than across it: 1 from above. */
  readonly flattening: number;
  /** How far positions stray from a smooth path, in sizes. */
  readonly jitter: number;
  /** The usual time between two rows of a track. */
  readonly stepSeconds: number;
}

const CAR_METRES = 3;
const METRES_PER_FOOT = 0.3048;
/** Without boxes, a size is the way that free-flowing traffic covers in this time: 3 metres at 36 km/h. */
const CROSSING_SECONDS = 0.3;
/** The quantile of speeds, taken over the distance driven, that stands for free flow. */
const FREE_FLOW = 0.75;
/** A camera looks from the side if the size grows this much down the picture. Speeds vary more, so must show more. */
const SIDE_VIEW_GROWTH = { boxes: 0.25, speeds: 0.8 };
/** The flattening from a pole that looks down at 30°. Tracks say little about it, and nothing needs it exactly. */
const POLE_FLATTENING = 0.5;
/** Far from a low camera, speeds shrink much faster than sizes do. A size from speeds is at least this share of the usual. */
const LEAST_SHARE = 0.4;
const BANDS = 5;

interface Reading {
  readonly x: number;
  readonly y: number;
  readonly value: number;
}

export const sizeAt = ({ size, least }: Scale, x: number, y: number): number =>
  Math.max(least, size[0] + size[1] * x + size[2] * y);

/** Measures the scale from the unit of a map, or else from the boxes, or else from the speeds. */
export function measureScale({ tracks, space }: Sample, classes?: Readonly<Record<string, string>>): Scale {
  const isMotor = ({ rows }: SampledTrack): boolean =>
    roadUserOf(className(rows[rows.length >> 1].class, classes)) === "motor";
  const moving = movingTracks(tracks);
  const driving = moving.some(isMotor) ? moving.filter(isMotor) : moving;
  const stepSeconds = median(driving.flatMap(({ rows }) => rows.slice(1, 20).map(({ t }, i) => t - rows[i].t))) || 1;
  const scale = { ...sizeField(driving, space), jitter: 0, stepSeconds };
  return { ...scale, jitter: jitterOf(driving, scale) };
}

function sizeField(
  tracks: readonly SampledTrack[],
  space: Sample["space"],
): Pick<Scale, "size" | "least" | "foot" | "flattening"> {
  const flat = (size: number) => ({ size: [size, 0, 0] as const, least: size, foot: 0, flattening: 1 });
  if (space?.kind === "geographic") return flat(CAR_METRES);
  if (space?.kind === "map") return flat(space.unit === "foot" ? CAR_METRES / METRES_PER_FOOT : CAR_METRES);
  const boxes = (foot: number): Reading[] =>
    tracks
      .flatMap(({ rows }) => spreadOut(rows, 12))
      .map(({ x, y, width, height }) => ({ x, y: y + foot * height, value: Math.sqrt(width * height) }))
      .filter(({ value }) => value > 0);
  const centres = boxes(0);
  const kind = centres.length > 0 ? "boxes" : "speeds";
  const readings = kind === "boxes" ? centres : tracks.flatMap(freeFlowReadings);
  if (readings.length === 0) return flat(1);
  const plane = fitPlane(readings, kind === "boxes" ? 0.5 : FREE_FLOW);
  const ys = readings.map(({ y }) => y);
  const growth = (plane.size[2] * (quantile(ys, 0.95) - quantile(ys, 0.05))) / plane.least;
  if ((kind === "boxes" ? Math.abs(growth) : growth) < SIDE_VIEW_GROWTH[kind])
    return { ...plane, foot: 0, flattening: 1 };
  if (kind === "speeds") {
    const least = Math.max(plane.least, LEAST_SHARE * median(readings.map(({ value }) => value)));
    return { ...plane, least, foot: 0, flattening: POLE_FLATTENING };
  }
  const foot = Math.sign(growth) / 2;
  return { ...fitPlane(boxes(foot), 0.5), foot, flattening: POLE_FLATTENING };
}

/** About `count` rows at even steps of distance, so that a wait at a red light weighs nothing. */
function spreadOut(rows: SampledTrack["rows"], count: number): SampledTrack["rows"] {
  const apart = (a: { x: number; y: number }, b: { x: number; y: number }): number => Math.hypot(a.x - b.x, a.y - b.y);
  const step = rows.reduce((far, row) => Math.max(far, apart(row, rows[0])), 0) / count;
  const kept = [rows[0]];
  for (const row of rows) if (apart(row, kept[kept.length - 1]) >= step) kept.push(row);
  return kept;
}

function freeFlowReadings({ rows }: SampledTrack): Reading[] {
  return spreadOut(rows, 8).flatMap((row, i, kept) => {
    const before = kept[i - 1];
    if (!before || row.t === before.t) return [];
    const speed = Math.hypot(row.x - before.x, row.y - before.y) / (row.t - before.t);
    return speed > 0 ? [{ x: (row.x + before.x) / 2, y: (row.y + before.y) / 2, value: speed * CROSSING_SECONDS }] : [];
  });
}

/** On flat ground, apparent size is a linear function of the place in the picture. This fits it to patches' quantiles. */
function fitPlane(readings: readonly Reading[], share: number): Pick<Scale, "size" | "least"> {
  const bands = (list: readonly Reading[], axis: "x" | "y"): Reading[][] => {
    const sorted = list.toSorted((a, b) => a[axis] - b[axis]);
    const edge = (band: number): number => Math.round((band * sorted.length) / BANDS);
    return Array.from({ length: BANDS }, (_, band) => sorted.slice(edge(band), edge(band + 1)));
  };
  const patches = bands(readings, "y")
    .flatMap((band) => bands(band, "x"))
    .filter((patch) => patch.length > 0)
    .map((patch) => ({
      x: median(patch.map(({ x }) => x)),
      y: median(patch.map(({ y }) => y)),
      value: quantile(
        patch.map(({ value }) => value),
        share,
      ),
    }));
  // Weights of 1 / value² make it the relative error that is least.
  const total = (of: (patch: Reading) => number): number => patches.reduce((sum, p) => sum + of(p) / p.value ** 2, 0);
  const mean = (of: (patch: Reading) => number): number => total(of) / total(() => 1);
  const [x0, y0, value0] = [mean((p) => p.x), mean((p) => p.y), mean((p) => p.value)];
  const [xx, yy] = [mean((p) => (p.x - x0) ** 2), mean((p) => (p.y - y0) ** 2)];
  const xy = mean((p) => (p.x - x0) * (p.y - y0));
  const [xv, yv] = [mean((p) => (p.x - x0) * p.value), mean((p) => (p.y - y0) * p.value)];
  // A straight road says nothing of the slope across it, which the ridge keeps at zero.
  const ridge = 0.002 * (xx + yy) || 1;
  const determinant = (xx + ridge) * (yy + ridge) - xy * xy;
  const slopeX = ((yy + ridge) * xv - xy * yv) / determinant;
  const slopeY = ((xx + ridge) * yv - xy * xv) / determinant;
  const size = [value0 - slopeX * x0 - slopeY * y0, slopeX, slopeY] as const;
  const fitted = patches.map(({ x, y }) => size[0] + slopeX * x + slopeY * y);
  return { size, least: 0.8 * Math.max(Math.min(...fitted), Math.min(...patches.map(({ value }) => value))) };
}

/** From each row's distance to the line between its neighbours. */
function jitterOf(tracks: readonly SampledTrack[], scale: Scale): number {
  const strays = tracks.flatMap(({ rows }) =>
    rows.slice(1, Math.min(40, rows.length - 1)).flatMap(({ t, x, y }, i) => {
      const [a, b] = [rows[i], rows[i + 2]];
      const share = (t - a.t) / (b.t - a.t || 1);
      return Math.hypot(x - a.x - share * (b.x - a.x), y - a.y - share * (b.y - a.y)) / sizeAt(scale, x, y);
    }),
  );
  return median(strays) || 0;
}
