export type { Detections } from "./detections.js";
export { InputError, isInputError, wholeNumber } from "./input-error.js";
export { meanOf, principalScores } from "./principal-axis.js";
export type { JobOptions, Progress } from "./progress.js";
export {
  fromLongitudeLatitude,
  isOnEarth,
  type Origin,
  originNear,
  type Projection,
  projectionAround,
} from "./projection.js";
export { type Random, seededRandom } from "./random.js";
export { type Raster, type RasterOptions, rasterize } from "./rasterize.js";
export { resample } from "./resample.js";
export { applyScaling, fitScaling, type Scaling } from "./scaling.js";
export { describeSpace, detectionsIntoSpace, intoSpace, type Space } from "./space.js";
export { sampleSpline } from "./spline.js";
export { collapseStops, copyMovingPoints } from "./stops.js";
export { escapeMarkup, labelColor, type SvgOptions, tracksToSvg } from "./svg.js";
export { type Bounds, boundsOf, checkTrack, fromPoints, type Point, type Trajectory } from "./trajectory.js";
