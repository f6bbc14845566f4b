import { type Bounds, boundsOf } from "@trajnet/preprocess";
import type { ReadReport } from "../read/findings.js";
import { naturallySorted } from "../read/natural-order.js";
import type { TrackSet } from "./read-tracks.js";

/** A set of tracks in figures. */
export interface TrackSummary extends ReadReport {
  readonly tracks: number;
  readonly points: number;
  readonly pointsPerTrack: { readonly least: number; readonly median: number; readonly most: number };
  /** The number of tracks that have each label. */
  readonly labels: Readonly<Record<string, number>>;
  readonly unlabelled: number;
  readonly extent: Bounds;
  /** The first and last moment, in seconds on the clock. */
  readonly time?: readonly [number, number];
}

/**
 * Sums up what `readTracks` gave, as `trajnet inspect --json` prints it.
 *
 * @example
 * summarizeTracks(await readTracks(file)).points;
 */
export function summarizeTracks({ tracks, ...report }: TrackSet): TrackSummary {
  const sizes = Uint32Array.from(tracks, ({ xy }) => xy.length / 2).sort();
  const labels = new Map<string, number>();
  let [unlabelled, start, end] = [0, Infinity, -Infinity];
  for (const { label, t } of tracks) {
    if (label === undefined) unlabelled++;
    else labels.set(label, (labels.get(label) ?? 0) + 1);
    if (t) [start, end] = [Math.min(start, t[0]), Math.max(end, t[t.length - 1])];
  }
  return {
    ...report,
    tracks: tracks.length,
    points: sizes.reduce((sum, size) => sum + size, 0),
    pointsPerTrack: { least: sizes[0], median: sizes[sizes.length >> 1], most: sizes[sizes.length - 1] },
    labels: Object.fromEntries(naturallySorted(labels, ([label]) => label)),
    unlabelled,
    extent: boundsOf(tracks),
    time: start <= end ? [start, end] : undefined,
  };
}
