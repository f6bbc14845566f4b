/** The share of normal tracks whose novelty is above 1. */
const ALARM_SHARE = 1 / 200;
/** The top share of the scores that is taken for their tail. */
const TAIL_SHARE = 0.1;
/**
 * The heaviest tail that is believed, as a Pareto shape. A heavier one comes from a few tracks that are not normal,
 * and those must not lift the threshold above their like.
 */
const HEAVIEST_TAIL = 0.3;

/**
 * The score that 1 normal track in 200 exceeds, from the scores of tracks that the scorer was not fitted on.
 *
 * @example
 * const threshold = noveltyThreshold(heldOutDistances);
 */
export function noveltyThreshold(scores: ArrayLike<number>): number {
  if (scores.length === 0) return 0;
  const falling = Float64Array.from(scores).sort().reverse();
  // A new score exceeds the k-th highest of n with probability k / (n + 1).
  const rankOf = (share: number): number => share * (falling.length + 1);
  const tailRank = Math.ceil(TAIL_SHARE * falling.length);
  const rank = rankOf(ALARM_SHARE);
  const highest = falling[tailRank - 1] * (tailRank / rank) ** HEAVIEST_TAIL;
  if (rank < 1) return Math.min(highest, falling[0] * rank ** -HEAVIEST_TAIL);
  const above = Math.floor(rank) - 1;
  return Math.min(highest, falling[above] + (rank % 1) * (falling[above + 1] - falling[above]));
}
