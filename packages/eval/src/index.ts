export { accuracy, type ClassScore, type Confusion, classScores, confusionMatrix } from "./confusion.js";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export type { Evaluation, Mistake, Protocol } from "./evaluation.js";
export type { Fit, FitOptions, FitStep, Fitted, Labelled } from "./fit.js";
export { type Fold, kFold } from "./folds.js";
export { type ExperimentOptions, type GridOptions, gridOf, runGrid, type Settings } from "./grid.js";
export type { Store } from "./store.js";
export { measureTime, type Timing, type Untimed } from "./timing.js";
