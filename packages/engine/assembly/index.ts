export { adam } from "./adam";
export { activate, columnMoments, dropOut, maskAndSum, throughStatistics } from "./batch-norm";
export { flattenPoints, pointSteps, poolPoints } from "./features";
export { multiplyAndPool, runningSums, unpool } from "./pooling";
export { multiply, multiplyIntegers, multiplySampled, multiplyTransposed } from "./product";
export { resetRegions } from "./regions";
export { softmax } from "./softmax";
export { compact, quantize } from "./sparse";
