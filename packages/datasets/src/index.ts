export { type CsvCell, toCsv, toCsvFile } from "./csv.js";
export { createFeed, type Feed, type FeedOptions } from "./feed.js";
export { type MatValue, readMat } from "./mat/file.js";
export type { ReadReport, Skipped } from "./read/findings.js";
export type { ReadOptions, RowOptions, TrackFile } from "./read/options.js";
export {
  type SimulatedTracksOptions,
  type Simulation,
  type SimulationOptions,
  simulateDetections,
  simulateTracks,
  type TrueVehicle,
} from "./simulate/intersection.js";
export { readDetections, type Study, type Survey } from "./study/read-detections.js";
export { readTracks, type TrackOptions, type TrackSet } from "./tracks/read-tracks.js";
export { summarizeTracks, type TrackSummary } from "./tracks/summary.js";
export { detectionsToCsv, tracksToCsv } from "./tracks/write.js";
