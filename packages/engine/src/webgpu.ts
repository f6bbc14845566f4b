export { type GpuClassifier, loadGpuClassifier } from "./webgpu/classifier.js";
