import { simulateDetections } from "@trajnet/datasets";
import { learnSite } from "../src/index.js";

export const FPS = 5;

/** Twenty simulated minutes, so that they span two bins. */
export const study = simulateDetections({ seconds: 1200, fps: FPS, vehiclesPerHour: 600, anomaliesPerHour: 24 });
export const batches = [...study.batches];

export const site = await learnSite(batches, { fps: FPS, north: study.north });

/** The study's rows at other times, on a clock of any kind. */
export const retimed = (timeOf, clock = "relative") =>
  batches.map(({ frame, ...rest }) => ({ ...rest, t: frame.map((number) => timeOf(number / FPS)), clock }));

/** Rows as a tracker's frames: `{ frame, objects }`, for the frames that hold any. */
export function framesOf(rows) {
  const frames = [];
  for (const { frame, id, x, y, width, height, class: kinds } of rows) {
    frame.forEach((number, i) => {
      if (frames.at(-1)?.frame !== number) frames.push({ frame: number, objects: [] });
      frames.at(-1).objects.push({ id: id[i], x: x[i], y: y[i], width: width[i], height: height[i], class: kinds[i] });
    });
  }
  return frames;
}
