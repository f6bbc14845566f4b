import { InputError } from "@trajnet/preprocess";

/** How often each class was taken for each other. */
export interface Confusion {
  /** Every label that is true or predicted, with "2" before "10". */
  readonly labels: readonly string[];
  /** `counts[i][j]` tracks of class `labels[i]` were given `labels[j]`. */
  readonly counts: readonly (readonly number[])[];
}

/** One class's figures, in percent. A share of nothing is `null`. */
export interface ClassScore {
  readonly label: string;
  /** How many answers were scored for tracks that truly have this label. */
  readonly support: number;
  /** Of the tracks given this label, the share that have it. */
  readonly precision: number | null;
  /** Of the tracks that have this label, the share given it. */
  readonly recall: number | null;
  /** The harmonic mean of the two. */
  readonly f1: number | null;
}

/**
 * The share of right answers, in percent.
 *
 * @example
 * accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"]); // 75
 */
export function accuracy(truth: readonly string[], predicted: readonly string[]): number {
  checkPairs(truth, predicted);
  return (100 * truth.filter((label, i) => label === predicted[i]).length) / truth.length;
}

/**
 * Counts answers by true label (rows) and predicted label (columns).
 *
 * @example
 * confusionMatrix(["a", "a", "b"], ["a", "b", "b"]); // { labels: ["a", "b"], counts: [[1, 1], [0, 1]] }
 */
export function confusionMatrix(truth: readonly string[], predicted: readonly string[]): Confusion {
  checkPairs(truth, predicted);
  const labels = [...new Set(truth.concat(predicted))].sort(new Intl.Collator("en", { numeric: true }).compare);
  const indexOf = new Map(labels.map((label, index) => [label, index]));
  const counts = labels.map(() => labels.map(() => 0));
  truth.forEach((label, i) => {
    counts[indexOf.get(label) as number][indexOf.get(predicted[i]) as number]++;
  });
  return { labels, counts };
}

/**
 * Each class's precision, recall and F1.
 *
 * @example
 * classScores(confusionMatrix(["a", "a", "b"], ["a", "b", "b"]))[0]; // { label: "a", precision: 100, recall: 50, … }
 */
export function classScores({ labels, counts }: Confusion): ClassScore[] {
  const percent = (part: number, whole: number): number | null => (whole === 0 ? null : (100 * part) / whole);
  return labels.map((label, i) => {
    const right = counts[i][i];
    const support = counts[i].reduce((sum, count) => sum + count, 0);
    const given = counts.reduce((sum, row) => sum + row[i], 0);
    const [precision, recall] = [percent(right, given), percent(right, support)];
    return { label, support, precision, recall, f1: percent(2 * right, given + support) };
  });
}

function checkPairs(truth: readonly string[], predicted: readonly string[]): void {
  if (truth.length !== predicted.length) {
    throw new InputError(`There are ${truth.length} true labels and ${predicted.length} predicted ones.`);
  }
  if (truth.length === 0) throw new InputError("There are no labels to score.");
}
