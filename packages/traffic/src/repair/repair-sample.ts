import type { Chain } from "./chain.js";
import { Repairer, type RepairerOptions } from "./repairer.js";
import type { Sample } from "./sample.js";

/** Plays a sample's rows through a repairer in time order, and returns the chains. */
export function repairSample({ tracks }: Sample, options: Omit<RepairerOptions, "onClose">): Chain[] {
  const chains: Chain[] = [];
  const repairer = new Repairer({ ...options, onClose: (chain) => chains.push(chain) });
  const rows = tracks.flatMap((track) => track.rows.map((row) => ({ track, row }))).sort((a, b) => a.row.t - b.row.t);
  for (const { track, row } of rows) {
    repairer.add(track.source, track.id, row.t, row.x, row.y, row.width, row.height, row.class);
  }
  repairer.finish();
  return chains;
}
