export { toOnnx } from "./onnx/export.js";
