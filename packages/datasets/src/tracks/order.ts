import { boundsOf } from "@trajnet/preprocess";
import type { Gathered } from "./gather.js";

/** Longer than a vehicle stays hidden, and than a GPS unit rests between fixes. */
const MUCH_LATER = { seconds: 60, frames: 1000, usualSteps: 50 };
/** Of the diagonal of everything that the id covers. A vehicle that was only hidden in a queue comes back nearer. */
const FAR_AWAY = 0.1;

function isAscending(values: Float64Array): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] < values[i - 1]) return false;
  return true;
}

/** Puts a track's points in time order, and says whether any had to move. Frames decide between equal times. */
export function sortByTime(track: Gathered<unknown>): boolean {
  const { t, frame, xy, labels } = track;
  if ((!t || isAscending(t)) && (!frame || isAscending(frame))) return false;
  const order = Array.from({ length: track.count }, (_, point) => point);
  order.sort((a, b) => (t ? t[a] - t[b] : 0) || (frame ? frame[a] - frame[b] : 0));
  track.xy = xy.map((_, i) => xy[2 * order[i >> 1] + (i & 1)]);
  track.t = t?.map((_, i) => t[order[i]]);
  track.frame = frame?.map((_, i) => frame[order[i]]);
  if (typeof labels !== "string") track.labels = order.map((point) => labels[point]);
  return order.some((point, i) => point !== i);
}

/** The points at which an id is used again, much later and far away, for something else. */
export function reuses({ t, frame, xy }: Gathered<unknown>): number[] {
  const times = t ?? frame;
  if (times === undefined) return [];
  const leastGap = t ? MUCH_LATER.seconds : MUCH_LATER.frames;
  const gaps: number[] = [];
  for (let i = 1; i < times.length; i++) if (times[i] - times[i - 1] > leastGap) gaps.push(i);
  if (gaps.length === 0) return gaps;

  const steps = times
    .subarray(1)
    .map((time, i) => time - times[i])
    .filter((step) => step > 0)
    .sort();
  const usualStep = steps[(steps.length - 1) >> 1];
  const [minX, minY, maxX, maxY] = boundsOf([{ xy }]);
  const far = FAR_AWAY * Math.hypot(maxX - minX, maxY - minY);
  return gaps.filter(
    (i) =>
      times[i] - times[i - 1] > MUCH_LATER.usualSteps * usualStep &&
      Math.hypot(xy[2 * i] - xy[2 * i - 2], xy[2 * i + 1] - xy[2 * i - 1]) > far,
  );
}

/** Whether many points share a moment with the one before, as when several objects go by one id. */
export function isCrowded({ t, frame, count }: Gathered<unknown>): boolean {
  // Times may be rounded to the second, so they only count where there are no frames.
  const moments = frame ?? t;
  if (moments === undefined) return false;
  let shared = 0;
  for (let i = 1; i < count; i++) if (moments[i] === moments[i - 1]) shared++;
  return shared > 2 && 4 * shared > count;
}
