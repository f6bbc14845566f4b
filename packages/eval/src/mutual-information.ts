import { InputError } from "@trajnet/preprocess";

type Groups = ArrayLike<string | number>;

/**
 * How well two groupings of the same items agree, whatever their groups are called: 1 when they are the same, and near
 * 0 when they are unrelated. This is their mutual information over the mean of their entropies, as scikit-learn has it.
 *
 * @example
 * normalizedMutualInformation(["left", "left", "right"], [7, 7, 3]); // 1
 */
export function normalizedMutualInformation(labels: Groups, clusters: Groups): number {
  if (labels.length !== clusters.length) {
    throw new InputError(
      `There are ${labels.length} labels and ${clusters.length} clusters, where each item needs one of each.`,
    );
  }
  const [first, second] = [numbered(labels), numbered(clusters)];
  const apart = entropy(first) + entropy(second);
  if (apart === 0) return 1;
  const together = entropy(numbered(first.map((group, i) => group * labels.length + second[i])));
  return Math.max(0, (2 * (apart - together)) / apart);
}

/** Each item's group, numbered from 0 in order of appearance. */
function numbered(groups: Groups): number[] {
  const numbers = new Map<string | number, number>();
  return Array.from(groups, (group) => numbers.get(group) ?? numbers.set(group, numbers.size).size - 1);
}

function entropy(groups: readonly number[]): number {
  const counts: number[] = [];
  for (const group of groups) counts[group] = (counts[group] ?? 0) + 1;
  return counts.reduce((sum, count) => sum - (count / groups.length) * Math.log(count / groups.length), 0);
}
