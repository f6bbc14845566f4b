import { seededRandom } from "@trajnet/preprocess";
import { drawTracks, WAYS } from "../../preprocess/test/drawn-tracks.js";

/** `count` labelled tracks along each of the named ways. */
export function tracksAlong(names, count, seed = 1) {
  const random = seededRandom(seed);
  return names.flatMap((label) => drawTracks(random, count, WAYS[label], { label }));
}

export const largestGap = (a, b) => a.reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);
