import { type Detections, detectionsIntoSpace, type JobOptions, type Space } from "@trajnet/preprocess";
import { quantile } from "../quantile.js";
import { isUsable, rowTimes } from "./row-times.js";

/** Enough for some thousands of vehicles, which shows a turn that one driver in a thousand makes. */
const MOST_ROWS = 400_000;
/** Rows closer together than this add nothing to a path. */
const LEAST_STEP_SECONDS = 0.06;
/** A track that spans less than this share of a long one is standing, not driving. */
const STILL_SHARE = 0.05;

/** A tracker's rows, from a file or in memory. */
export type Batches = Iterable<Detections> | AsyncIterable<Detections>;

/** One id's rows. A missing size is NaN. */
export interface SampledTrack {
  readonly id: string;
  readonly source: string;
  readonly rows: { t: number; x: number; y: number; width: number; height: number; class: string }[];
}

export interface Sample {
  readonly tracks: readonly SampledTrack[];
  readonly space?: Space;
}

/**
 * Reads rows, in any order, until they hold enough traffic to learn from. Things that stand still are thrown out
 * whenever the sample fills, so a night of parked cars doesn't crowd out the morning.
 */
export async function sampleTracks(
  batches: Batches,
  { fps, onProgress, signal }: JobOptions & { readonly fps?: number },
): Promise<Sample> {
  const tracks = new Map<string, SampledTrack>();
  let space: Space | undefined;
  let [held, read] = [0, 0];
  for await (const given of batches) {
    signal?.throwIfAborted();
    space ??= given.space;
    const batch = detectionsIntoSpace(given, space);
    const { id, x, y, width, height, source = "" } = batch;
    const times = rowTimes(batch, fps);
    for (let i = 0; i < id.length; i++) {
      if (!isUsable(times[i], x[i], y[i])) continue;
      const key = `${source}\n${id[i]}`;
      const track = tracks.get(key) ?? { id: id[i], source, rows: [] };
      const last = track.rows.at(-1);
      if (!last) tracks.set(key, track);
      else if (Math.abs(times[i] - last.t) < LEAST_STEP_SECONDS) continue;
      const box = { width: width?.[i] ?? Number.NaN, height: height?.[i] ?? Number.NaN };
      track.rows.push({ t: times[i], x: x[i], y: y[i], ...box, class: batch.class?.[i] ?? "" });
      if (++held < MOST_ROWS) continue;
      held = dropStill(tracks);
      if (held > MOST_ROWS / 2) return inOrder(tracks, space);
    }
    read += id.length;
    onProgress?.({ task: "sampling", done: read });
  }
  return inOrder(tracks, space);
}

function inOrder(tracks: Map<string, SampledTrack>, space: Space | undefined): Sample {
  for (const { rows } of tracks.values()) rows.sort((a, b) => a.t - b.t);
  return { tracks: [...tracks.values()], space };
}

/** The diagonal of the box around a track. */
function spanOf({ rows }: SampledTrack): number {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of rows) {
    [minX, minY, maxX, maxY] = [Math.min(minX, x), Math.min(minY, y), Math.max(maxX, x), Math.max(maxY, y)];
  }
  return Math.hypot(maxX - minX, maxY - minY);
}

/** The tracks that drive, judged with no scale but that of the scene as a whole. */
export function movingTracks(tracks: readonly SampledTrack[]): SampledTrack[] {
  const spread = (axis: "x" | "y"): number => {
    const ends = tracks.flatMap(({ rows }) => [rows[0][axis], rows[rows.length - 1][axis]]);
    return quantile(ends, 0.95) - quantile(ends, 0.05);
  };
  const least = STILL_SHARE * Math.hypot(spread("x"), spread("y"));
  return tracks.filter((track) => spanOf(track) > least);
}

/** Returns the number of rows left. */
function dropStill(tracks: Map<string, SampledTrack>): number {
  const moving = new Set(movingTracks([...tracks.values()]));
  let held = 0;
  for (const [key, track] of tracks) {
    if (moving.has(track)) held += track.rows.length;
    else tracks.delete(key);
  }
  return held;
}
