export { type LayersClassifier, loadLayersClassifier, trainLayersClassifier } from "./classifier.js";
export { type LayersFiles, toLayersFiles } from "./export.js";
export { toLayersModel } from "./networks/by-name.js";
export { buildCnn } from "./networks/cnn.js";
export { buildLstm, buildRnn } from "./networks/recurrent.js";
export type { BuildOptions } from "./networks/stack.js";
export { buildTrajNet } from "./networks/trajnet.js";
export { setWeights, weightsOf } from "./weights.js";
