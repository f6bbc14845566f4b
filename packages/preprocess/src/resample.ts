import { wholeNumber } from "./input-error.js";
import { sampleSpline } from "./spline.js";
import { checkTrack, type Trajectory } from "./trajectory.js";

const MAX_POINTS = 10_000_000;

/**
 * Samples the cubic B-spline through a track's points at even steps of chord length, as SciPy's `splprep(s=0)` and
 * `splev` do. Repeated points count once; one point gives that point, two a line and three a parabola. The result has
 * no times.
 *
 * @example
 * resample(fromPoints([[0, 0], [3, 0]]), { points: 4 }).xy; // 0, 0, 1, 0, 2, 0, 3, 0
 */
export function resample(track: Trajectory, { points }: { readonly points: number }): Trajectory {
  checkTrack(track);
  const { t: _, ...fields } = track;
  const xy = new Float64Array(2 * wholeNumber("points", points, { least: 1, most: MAX_POINTS }));
  sampleSpline(track.xy, xy);
  return { ...fields, xy };
}
