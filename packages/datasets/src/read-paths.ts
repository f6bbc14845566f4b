import type { ReadOptions } from "./read/options.js";
import { fileAt, filesAt } from "./read/paths.js";
import { readDetections as readDetectionsFromFiles, type Study } from "./study/read-detections.js";
import { readTracks as readTracksFromFiles, type TrackOptions, type TrackSet } from "./tracks/read-tracks.js";

/**
 * Reads files and folders in any known format, or standard input as "-", and groups their rows into tracks.
 *
 * @example
 * const { tracks, format, skipped } = await readTracks(["site.csv"], { columns: { id: "trip_id" } });
 */
export async function readTracks(
  paths: string | readonly string[],
  options: TrackOptions<string> = {},
): Promise<TrackSet> {
  const labels = options.labels === undefined ? undefined : fileAt(options.labels);
  return readTracksFromFiles(await filesAt(paths, options.labels), { ...options, labels });
}

/**
 * Reads the files and folders of one camera, or standard input as "-", as batches of rows on one timeline.
 *
 * @example
 * for await (const { id, x, y, t } of readDetections(["monday/"], { fps: 25 })) console.log(id.length);
 */
export function readDetections(paths: string | readonly string[], options: ReadOptions = {}): Study {
  return readDetectionsFromFiles(() => filesAt(paths), options);
}
