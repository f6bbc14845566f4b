import { checkTrack, type Trajectory } from "./trajectory.js";

/** Steps under this share of the track's diagonal carry no shape; it also absorbs a smoothing tracker's slow drift. */
const LEAST_STEP = 0.02;
/** However noisy a track is, ten steps across it are kept. */
const MOST_STEP = 0.1;
/** In mean lengths of a step that turns back: about six standard deviations of white jitter. */
const JITTER_REACH = 4;
/** A few real cusps, as in handwriting, are not jitter: the mean is taken as if there were this many more of length 0. */
const CUSPS = 16;

/**
 * Drops the points at which a track only jitters on the spot, so that a wait at a red light does not use up the
 * resampled points. The first and last points stay. The result has no times.
 *
 * @example
 * collapseStops(fromPoints([[0, 0], [50, 0], [50.2, 0.1], [49.9, 0], [100, 0]])).xy; // 0, 0, 50, 0, 100, 0
 */
export function collapseStops(track: Trajectory): Trajectory {
  checkTrack(track);
  const { t: _, ...fields } = track;
  const kept = new Float64Array(track.xy.length);
  return { ...fields, xy: kept.slice(0, copyMovingPoints(track.xy, kept)) };
}

/**
 * {@link collapseStops} without its checks and allocations: writes to `kept`, and returns how many numbers it wrote.
 *
 * @example
 * copyMovingPoints(Float64Array.of(0, 0, 0, 0, 1, 1), new Float64Array(6)); // 4
 */
export function copyMovingPoints(xy: Float64Array, kept: Float64Array): number {
  const shortest = stopRadius(xy) ** 2;
  let x = xy[0];
  let y = xy[1];
  let length = 2;
  kept[0] = x;
  kept[1] = y;
  for (let i = 2; i < xy.length; i += 2) {
    const dx = xy[i] - x;
    const dy = xy[i + 1] - y;
    if (dx * dx + dy * dy > shortest) {
      kept[length++] = x = xy[i];
      kept[length++] = y = xy[i + 1];
    }
  }
  // Moving the last kept point to the end, rather than adding the end, avoids a tiny chord that would bend the spline.
  kept[length - 2] = xy[xy.length - 2];
  kept[length - 1] = xy[xy.length - 1];
  return length;
}

/** How far a point must be from the last one kept to count as movement. Jitter shows as steps that turn back. */
function stopRadius(xy: Float64Array): number {
  let minX = xy[0];
  let maxX = minX;
  let minY = xy[1];
  let maxY = minY;
  let lastX = 0;
  let lastY = 0;
  let turns = 0;
  let turnLength = 0;
  for (let i = 2; i < xy.length; i += 2) {
    const x = xy[i];
    const y = xy[i + 1];
    const dx = x - xy[i - 2];
    const dy = y - xy[i - 1];
    if (dx === 0 && dy === 0) continue;
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
    const turned = Number(dx * lastX + dy * lastY < 0);
    turns += turned;
    turnLength += turned * Math.sqrt(lesser(dx * dx + dy * dy, lastX * lastX + lastY * lastY));
    lastX = dx;
    lastY = dy;
  }
  const diagonal = Math.sqrt((maxX - minX) ** 2 + (maxY - minY) ** 2);
  const jitter = (JITTER_REACH * turnLength) / (turns + CUSPS);
  return Math.min(Math.max(jitter, LEAST_STEP * diagonal), MOST_STEP * diagonal);
}

/** `Math.min` with no branch, which jitter would make the processor mispredict. */
const lesser = (a: number, b: number): number => 0.5 * (a + b - Math.abs(a - b));
