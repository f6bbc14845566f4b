import type { Detections, Trajectory } from "@trajnet/preprocess";
import type { UncountedReason } from "../vehicle.js";
import type { Chain } from "./chain.js";
import { winner } from "./classes.js";
import { noiseReason } from "./drop-noise.js";
import { Repairer } from "./repairer.js";
import { isUsable, rowTimes } from "./row-times.js";
import { sampleTracks } from "./sample.js";
import { measureScale } from "./scale.js";

/** One object's way over the ground, with its stops collapsed. */
export interface RepairedTrack extends Trajectory {
  /** The tracker's ids, in order of first appearance. */
  readonly trackIds: readonly string[];
  readonly class: string;
  /** Why it is no vehicle of its own, or null if it is one. */
  readonly reason: UncountedReason | null;
}

/**
 * Splits swapped ids, rejoins the pieces of each vehicle and marks what is noise, with no site. The rows may be in any
 * order. A counter, which knows the roads, also bridges long waits out of sight.
 *
 * @example
 * const vehicles = (await repairTracks(detections, { fps: 10 })).filter(({ reason }) => reason === null);
 */
export async function repairTracks(
  detections: Detections,
  { fps, classes }: { readonly fps?: number; readonly classes?: Readonly<Record<string, string>> } = {},
): Promise<RepairedTrack[]> {
  const scale = measureScale(await sampleTracks([detections], { fps }), classes);
  const tracks: RepairedTrack[] = [];
  const onClose = (chain: Chain): void => {
    const { id, trackIds, shape, votes } = chain;
    const way = {
      xy: Float64Array.from(shape.xy),
      t: Float64Array.from(shape.t),
      ...(detections.space && { space: detections.space }),
    };
    tracks.push({ id, ...way, trackIds, class: winner(votes), reason: noiseReason(chain, scale) });
  };
  const repairer = new Repairer({ scale, classes, onClose });
  const times = rowTimes(detections, fps);
  const rows = [...times.keys()].filter((row) => isUsable(times[row], detections.x[row], detections.y[row]));
  for (const row of rows.sort((a, b) => times[a] - times[b])) repairer.addRow(detections, row, times[row]);
  repairer.finish();
  return tracks;
}
