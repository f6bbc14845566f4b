import { checkTrack, intoSpace, type Trajectory } from "@trajnet/preprocess";
import { emptyShape, Trail } from "../repair/trail.js";
import type { Site } from "../site.js";
import { type Assignment, loadAssigner } from "./assign.js";

/**
 * Places tracks of ground points, whole or partial, on a site's routes. It neither repairs nor counts them.
 *
 * @example
 * await assignTracks(site, await repairTracks(detections)); // [{ route: "A-C", confidence: 1, reason: null }, …]
 */
export async function assignTracks(site: Site, tracks: readonly Trajectory[]): Promise<Assignment[]> {
  const assigner = await loadAssigner(site);
  return tracks.map((track) => {
    checkTrack(track);
    const { xy } = intoSpace(track, site.space);
    const trail = new Trail();
    for (let i = 0; i < xy.length; i += 2) trail.add(i * site.scale.stepSeconds, xy[i], xy[i + 1], 0, 0);
    const shape = trail.extendShape(emptyShape(), site.scale);
    return shape.t.length > 1 ? assigner.assign(shape.xy) : { route: null, confidence: 0, reason: "parked" };
  });
}
