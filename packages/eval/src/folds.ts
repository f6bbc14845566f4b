import { InputError, seededRandom, wholeNumber } from "@trajnet/preprocess";

/** Indices of the tracks to learn from and to score, each in rising order. */
export interface Fold {
  readonly train: number[];
  readonly test: number[];
}

/**
 * Splits tracks into stratified folds. Each track is tested once, and the folds' sizes, in all and for each class,
 * differ by at most one.
 *
 * @example
 * kFold(["left", "left", "right", "right"], { folds: 2, seed: 1 }); // [{ train, test }, { train, test }]
 */
export function kFold(labels: ArrayLike<unknown>, options: { folds?: number; seed?: number } = {}): Fold[] {
  const { folds = 5, seed = 1 } = options;
  wholeNumber("folds", folds, { least: 2, most: MOST_FOLDS });
  if (folds > labels.length) {
    throw new InputError(`${folds} folds need at least ${folds} tracks, and there are only ${labels.length}.`);
  }
  const random = seededRandom(wholeNumber("seed", seed, { least: 0, most: Number.MAX_SAFE_INTEGER }));
  const foldOf = new Int32Array(labels.length);
  // Each class is dealt from where the last one ended, so that the remainders do not pile up in the first folds.
  let dealt = 0;
  for (const members of membersByLabel(labels).values()) {
    for (const index of random.shuffle(members)) foldOf[index] = dealt++ % folds;
  }
  const indices = Array.from(foldOf.keys());
  return Array.from({ length: folds }, (_, fold) => ({
    train: indices.filter((index) => foldOf[index] !== fold),
    test: indices.filter((index) => foldOf[index] === fold),
  }));
}

/** Every fold lists every track, so memory grows with their product. */
const MOST_FOLDS = 1000;

/** The indices that carry each label, with labels in order of first appearance. */
export function membersByLabel<Label>(labels: ArrayLike<Label>): Map<Label, number[]> {
  const members = new Map<Label, number[]>();
  for (let index = 0; index < labels.length; index++) {
    const earlier = members.get(labels[index]);
    if (earlier) earlier.push(index);
    else members.set(labels[index], [index]);
  }
  return members;
}
