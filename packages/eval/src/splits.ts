import { InputError, type Trajectory } from "@trajnet/preprocess";
import { type Fold, kFold, membersByLabel } from "./folds.js";

/** The tracks of an evaluation, and how they are divided into training and test. */
export interface Splits {
  /** The tracks that get an answer in each run. */
  readonly scored: readonly Trajectory[];
  /** Their true labels. */
  readonly truth: readonly string[];
  /** `train` indexes the training tracks, and `test` indexes `scored`. */
  foldsFor(seed: number): Fold[];
  readonly warnings: readonly string[];
}

const NAMED_IN_A_WARNING = 5;

export function crossValidation(tracks: readonly Trajectory[], folds: number): Splits {
  const truth = labelsOf(tracks, "tracks");
  const sizes = classSizes(truth);
  if (sizes.filter(({ size }) => size > 1).length < 2) {
    throw new InputError("Cross-validation needs at least two classes that each have two or more tracks.");
  }
  const small = sizes.filter(({ size }) => size < folds);
  const warning = `${nameClasses(small)} fewer tracks than the ${folds} folds, so some folds test none of them.`;
  return {
    scored: tracks,
    truth,
    foldsFor: (seed) => kFold(truth, { folds, seed }),
    warnings: small.length > 0 ? [warning] : [],
  };
}

export function holdOut(tracks: readonly Trajectory[], test: readonly Trajectory[]): Splits {
  const known = new Set(classSizes(labelsOf(tracks, "training tracks")).map(({ label }) => label));
  const truth = labelsOf(test, "test tracks");
  const unseen = [...membersByLabel(truth)].flatMap(([label, { length }]) =>
    known.has(label) ? [] : [{ label, size: length }],
  );
  const warning = `${nameClasses(unseen)} test tracks but no training track, so all of them count as mistakes.`;
  return {
    scored: test,
    truth,
    foldsFor: () => [{ train: Array.from(tracks.keys()), test: Array.from(test.keys()) }],
    warnings: unseen.length > 0 ? [warning] : [],
  };
}

function labelsOf(tracks: readonly Trajectory[], what: string): string[] {
  if (tracks.length === 0) throw new InputError(`There are no ${what} to evaluate on.`);
  const labels = tracks.map(({ label }) => String(label ?? ""));
  const missing = labels.filter((label) => label === "").length;
  if (missing === 0) return labels;
  const first = tracks[labels.indexOf("")].id;
  throw new InputError(
    `Scoring needs every label, and ${missing} of the ${tracks.length} ${what} lack one (the first is "${first}").`,
  );
}

interface ClassSize {
  readonly label: string;
  readonly size: number;
}

function classSizes(labels: readonly string[]): ClassSize[] {
  const sizes = Array.from(membersByLabel(labels), ([label, { length }]) => ({ label, size: length }));
  if (sizes.length > 1) return sizes;
  throw new InputError(`Every track has the label "${labels[0]}", and an evaluation needs at least two classes.`);
}

/** `The class "a" (1 track) has`, or `The classes "a" (1 track), "b" (3 tracks) have`. */
function nameClasses(classes: readonly ClassSize[]): string {
  const named = classes.slice(0, NAMED_IN_A_WARNING);
  const list = named.map(({ label, size }) => `"${label}" (${size} ${size === 1 ? "track" : "tracks"})`).join(", ");
  const more = classes.length > named.length ? ` and ${classes.length - named.length} more` : "";
  return classes.length === 1 ? `The class ${list} has` : `The classes ${list}${more} have`;
}
