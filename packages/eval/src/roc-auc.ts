import { InputError } from "@trajnet/preprocess";

/**
 * The area under the ROC curve: the chance that a positive item has a higher score than a negative one, with a tie
 * counting half. 1 is a perfect ranking, and 0.5 is a random one.
 *
 * @example
 * rocAuc([false, false, true, true], [0.1, 0.4, 0.35, 0.8]); // 0.75
 */
export function rocAuc(isPositive: ArrayLike<boolean | number>, scores: ArrayLike<number>): number {
  if (isPositive.length !== scores.length) {
    throw new InputError(
      `There are ${isPositive.length} answers and ${scores.length} scores, where each item needs one of each.`,
    );
  }
  const all = Float64Array.from(scores);
  const unranked = all.findIndex(Number.isNaN);
  if (unranked >= 0) throw new InputError(`Score ${unranked + 1} is ${scores[unranked]}, where a number was expected.`);
  const positives = all.filter((_, i) => isPositive[i]).sort();
  const negatives = all.filter((_, i) => !isPositive[i]).sort();
  if (positives.length === 0 || negatives.length === 0) {
    throw new InputError(
      `${positives.length} of the ${all.length} items are positive, and an AUC needs some of each kind.`,
    );
  }
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positives) {
    while (below < negatives.length && negatives[below] < score) below++;
    while (notAbove < negatives.length && negatives[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (positives.length * negatives.length);
}
