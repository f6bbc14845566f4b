// For code that trains or runs a network somewhere other than on the engine's kernels.
export { asyncClassifier } from "./answers.js";
export { asTrajNet } from "./model/check-model.js";
export { readModel, writeModel } from "./model/model-file.js";
export { modelOf } from "./model/source.js";
export {
  BATCH_NORM,
  CLASSES_RANGE,
  type DenseLayer,
  describeNetwork,
  type HiddenLayer,
  type Layers,
  layersOf,
  type NormLayer,
  POINTS_RANGE,
  variantOf,
} from "./network.js";
export { countInputs } from "./preparation.js";
export type { Batch } from "./training/batches.js";
export { type Learner, type LearnerSetup, trainModel } from "./training/loop.js";
export { plannedNetwork, planTraining, type TrainingPlan } from "./training/options.js";
export { ADAM, type Recipe } from "./training/recipes.js";
export { startingWeights } from "./training/starting-weights.js";
export { labelsOf, type TrainingSet } from "./training/training-set.js";
export { type FoldedLayer, type FoldedNetwork, foldWeights, initialWeights, weightShapes } from "./weights.js";
