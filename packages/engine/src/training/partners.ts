// A track that strays towards the next lane is learnt by heart, and drags the border with it. Blended with others of its
// class, it is never seen twice in the same place.
import type { Random } from "@trajnet/preprocess";
import { Neighbours } from "./neighbours.js";
import type { TrainingSet } from "./training-set.js";

/** Drawn once for each track, since checking a partner costs more than a step does for that track. */
export const PARTNERS = 8;

/**
 * For each track, others of its class to blend it with: [tracks, PARTNERS]. A class may hold several paths, with another
 * class between them, so a track is its own partner where the way to the drawn one leads through another class.
 */
export function drawPartners(set: TrainingSet, random: Random): Int32Array {
  const { inputs, classes, preparation } = set;
  const size = 2 * preparation.points;
  const neighbours = new Neighbours(set);
  const halfway = new Float32Array(size);
  return new Int32Array(classes.length * PARTNERS).map((_, slot) => {
    const track = Math.floor(slot / PARTNERS);
    const members = neighbours.members[classes[track]];
    const partner = members[random.integer(members.length)];
    for (let i = 0; i < size; i++) halfway[i] = (inputs[track * size + i] + inputs[partner * size + i]) / 2;
    const own = neighbours.gapTo(halfway, classes[track]);
    return neighbours.gapToOthers(halfway, classes[track], own) < own ? track : partner;
  });
}
