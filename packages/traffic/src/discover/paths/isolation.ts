// How far each track is from its nearest neighbours. Distance is measured against the ways in which neighbours usually
// differ, so a late start or another lane counts for little, and a swerve of the same size for much.

import { noveltyThreshold } from "@trajnet/engine";
import { evenSample, type Shape, squaredDistance } from "./shape.js";
import { whitener } from "./whiten.js";

/** So that two or three odd tracks which are alike do not vouch for each other. */
const NEIGHBOURS = 3;
/** A track is compared with this many of its bundle, or with this many of all where its bundle is too small. */
const MOST_OF_BUNDLE = 256;
const MOST_OF_ALL = 2048;

interface Neighbour {
  readonly peer: number;
  readonly squared: number;
}

/**
 * Each track's novelty, in whichever view of it is the most unusual. A view is one shape for each track. The tracks in
 * bundles count as normal, and set the scale.
 */
export function isolationOf(
  views: readonly (readonly Shape[])[],
  bundles: readonly (readonly number[])[],
): Float64Array {
  const all = [...views[0].keys()];
  if (all.length < 2) return new Float64Array(all.length);
  const peers = new Array<readonly number[]>(all.length).fill(evenSample(all, MOST_OF_ALL));
  const busy = bundles.filter((bundle) => bundle.length > NEIGHBOURS);
  for (const bundle of busy) {
    const sample = evenSample(bundle, MOST_OF_BUNDLE);
    for (const i of bundle) peers[i] = sample;
  }
  const normal = busy.length > 0 ? busy.flat() : all;
  const calibrated = (scores: Float64Array): Float64Array => {
    const threshold = noveltyThreshold(normal.map((i) => scores[i])) || 1;
    return scores.map((score) => score / threshold);
  };
  const examples = evenSample(normal, MOST_OF_ALL);
  const byView = views.map((shapes) => calibrated(distancesToPeers(shapes, bundles, peers, examples)));
  return calibrated(byView.reduce((highest, scores) => highest.map((score, i) => Math.max(score, scores[i]))));
}

/** Each shape's mean distance from its nearest peers, in the metric that `examples` and their nearest peers give. */
function distancesToPeers(
  shapes: readonly Shape[],
  bundles: readonly (readonly number[])[],
  peers: readonly (readonly number[])[],
  examples: readonly number[],
): Float64Array {
  const whitened = whitener(examples.map((i) => [shapes[i], shapes[nearestPeers(shapes, i, peers[i])[0].peer]]))(
    shapes,
  );
  const distances = new Float64Array(shapes.length);
  // Bundle by bundle, so that the peers stay in the processor's cache.
  for (const bundle of bundles) {
    for (const i of bundle) {
      const nearest = nearestPeers(whitened, i, peers[i]);
      for (const { squared } of nearest) distances[i] += Math.sqrt(squared) / nearest.length;
    }
  }
  return distances;
}

/** Up to `NEIGHBOURS`, nearest first. */
function nearestPeers(shapes: readonly Shape[], own: number, peers: readonly number[]): Neighbour[] {
  const nearest: Neighbour[] = [];
  let bound = Infinity;
  for (const peer of peers) {
    const squared = squaredDistance(shapes[own], shapes[peer], bound);
    if (squared >= bound || peer === own) continue;
    let rank = Math.min(nearest.length, NEIGHBOURS - 1);
    for (; rank > 0 && nearest[rank - 1].squared > squared; rank--) nearest[rank] = nearest[rank - 1];
    nearest[rank] = { peer, squared };
    if (nearest.length === NEIGHBOURS) bound = nearest[NEIGHBOURS - 1].squared;
  }
  return nearest;
}
