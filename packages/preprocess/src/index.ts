export type { Detections } from "./detections.js";
export { InputError, isInputError, wholeNumber } from "./input-error.js";
export type { JobOptions, Progress } from "./progress.js";
export { type Random, seededRandom } from "./random.js";
export { resample } from "./resample.js";
export type { Space } from "./space.js";
export { sampleSpline } from "./spline.js";
export { type Bounds, boundsOf, checkTrack, fromPoints, type Point, type Trajectory } from "./trajectory.js";
