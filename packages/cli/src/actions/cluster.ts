import { toCsv } from "@trajnet/datasets";
import { clusterTracks } from "@trajnet/traffic";
import { print } from "../files/output.js";
import { readTrackFiles } from "../files/read.js";
import type { ReadingFlags } from "../files/reading-options.js";
import { withProgress } from "../terminal/progress.js";

export async function cluster(files: readonly string[], flags: ReadingFlags): Promise<void> {
  const { tracks } = await readTrackFiles(files, flags);
  const { cluster, novelty, paths } = await withProgress(async (onProgress) => clusterTracks(tracks, { onProgress }));
  const rows = tracks.map(({ id }, i) => [id, cluster[i], Number(novelty[i].toFixed(4))]);
  await print(toCsv([["id", "cluster", "novelty"], ...rows]));

  const alone = paths.filter((path) => path.tracks === 1).length;
  const novel = novelty.filter((score) => score > 1).length;
  console.error(
    `Tracks: ${tracks.length}. Shared paths: ${paths.length - alone}. On a path of their own: ${alone}. Novelty above 1: ${novel}.`,
  );
}
