export type { AsyncClassifier, Classification, ClassifierBase } from "./answers.js";
export type { Model } from "./model/model.js";
export type { Network, NetworkSummary, Variant } from "./network.js";
export { noveltyThreshold } from "./novelty/calibrate.js";
export type { Preparation } from "./preparation.js";
export type { TrainingStep, TrainOptions } from "./training/options.js";
export type { Tensor, Tensors } from "./weights.js";
