import type { Confusion, Evaluation } from "@trajnet/eval";
import { textTable } from "./table.js";

/** A larger matrix is wider than any terminal. */
const MOST_MATRIX_CLASSES = 30;
const MOST_LISTED_CONFUSIONS = 20;
/** Longer labels give way to numbers at the head of the matrix's columns. */
const LONGEST_COLUMN_NAME = 4;

/** An evaluation, for a person to read. */
export function evaluationText(evaluation: Evaluation, network: string): string {
  const { accuracy, spread, optimisticAccuracy, tracks, folds, runs, classes, confusion } = evaluation;
  const how = folds ? `${folds}-fold cross-validation of ${tracks} tracks` : `${tracks} test tracks`;
  const seeds = runs.length > 1 ? `mean and standard deviation over ${runs.length} seeds` : `seed ${runs[0].seed}`;
  const lines = [
    `Accuracy: ${accuracy.toFixed(2)} %${spread === null ? "" : ` ± ${spread.toFixed(2)}`}`,
    `  ${network}, final weights, ${how}, ${seeds}`,
  ];
  if (optimisticAccuracy !== undefined) {
    lines.push(
      `Optimistic accuracy: ${optimisticAccuracy.toFixed(2)} %`,
      "  the paper's protocol: the best test score at any step of any run, which new tracks will not reach",
    );
  }
  const percent = (value: number | null): string => value?.toFixed(1) ?? "-";
  const perClass = textTable([
    ["class", "tracks", "precision", "recall", "F1"],
    ...classes.map((c) => [c.label, c.support / runs.length, percent(c.precision), percent(c.recall), percent(c.f1)]),
  ]);
  const summed = runs.length > 1 ? `, summed over the ${runs.length} runs` : "";
  const confused =
    confusion.labels.length <= MOST_MATRIX_CLASSES
      ? `Confusion matrix (rows are true classes, columns predicted)${summed}:\n${matrix(confusion)}`
      : `Commonest confusions${summed} (--json has the whole matrix):\n${commonest(confusion)}`;
  return `${lines.join("\n")}\n\n${perClass}\n${confused}`;
}

function matrix({ labels, counts }: Confusion): string {
  const numbered = labels.some((label) => label.length > LONGEST_COLUMN_NAME);
  return textTable([
    ["", ...labels.map((label, i) => (numbered ? `#${i + 1}` : label))],
    ...labels.map((label, i) => [numbered ? `#${i + 1} ${label}` : label, ...counts[i].map((count) => count || ".")]),
  ]);
}

function commonest({ labels, counts }: Confusion): string {
  const pairs = counts.flatMap((row, i) =>
    row.flatMap((count, j) => (i === j || count === 0 ? [] : [{ i, j, count }])),
  );
  const listed = pairs.sort((a, b) => b.count - a.count).slice(0, MOST_LISTED_CONFUSIONS);
  return textTable(
    [["true", "predicted", "tracks"], ...listed.map(({ i, j, count }) => [labels[i], labels[j], count])],
    2,
  );
}
