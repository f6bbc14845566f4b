import { meanOf } from "@trajnet/preprocess";
import { evenSample, type Shape, squaredDistance } from "./shape.js";
import { whitener } from "./whiten.js";

const ENOUGH_FOR_COVARIANCE = 2048;

/**
 * Moves each shape to its likeliest group, by linear discriminant analysis. Groups are found from one measure, and this
 * lets all the others place the shapes near a border. Groups are indices into `shapes`; one that empties is dropped.
 */
export function settle(shapes: readonly Shape[], groups: readonly (readonly number[])[]): number[][] {
  const means = groups.map((group) => meanOf(group.map((i) => shapes[i])));
  const members = groups.flatMap((group, own) => group.map((index) => ({ index, own })));
  const whiten = whitener(
    evenSample(members, ENOUGH_FOR_COVARIANCE).map(({ index, own }) => [shapes[index], means[own]]),
  );
  const centres = whiten(means);
  // In the units of a squared distance, each group's handicap for being small.
  const rarities = groups.map((group) => -2 * Math.log(group.length / members.length));

  const settled = groups.map((): number[] => []);
  whiten(members.map(({ index }) => shapes[index])).forEach((shape, row) => {
    let best = members[row].own;
    let least = rarities[best] + squaredDistance(shape, centres[best]);
    for (let group = 0; group < centres.length; group++) {
      const cost = rarities[group] + squaredDistance(shape, centres[group], least - rarities[group]);
      if (cost < least) {
        least = cost;
        best = group;
      }
    }
    settled[best].push(members[row].index);
  });
  return settled.filter((group) => group.length > 0).map((group) => group.sort((a, b) => a - b));
}
