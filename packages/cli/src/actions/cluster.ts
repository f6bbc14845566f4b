import { clusterTracks } from "@trajnet/traffic";
import { readTrackFiles } from "../files/read.js";
import type { ReadingFlags } from "../files/reading-options.js";
import { printTrackTable } from "../files/track-table.js";
import { withProgress } from "../terminal/progress.js";

export async function cluster(files: readonly string[], flags: ReadingFlags): Promise<void> {
  const trackSet = await readTrackFiles(files, flags);
  const { tracks } = trackSet;
  const { cluster, novelty, paths } = await withProgress(async (onProgress) => clusterTracks(tracks, { onProgress }));
  await printTrackTable(trackSet, ["cluster", "novelty"], (i) => [cluster[i], Number(novelty[i].toFixed(4))]);

  const alone = paths.filter((path) => path.tracks === 1).length;
  const novel = novelty.filter((score) => score > 1).length;
  console.error(
    `Tracks: ${tracks.length}. Shared paths: ${paths.length - alone}. On a path of their own: ${alone}. Novelty above 1: ${novel}.`,
  );
}
