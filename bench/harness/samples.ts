import { join } from "node:path";
import { simulateTracks } from "@trajnet/datasets";
import { type Classifier, type TrainOptions, trainClassifier } from "@trajnet/engine";
import type { Trajectory } from "@trajnet/preprocess";

let unseen: Trajectory[] | undefined;

export const trainingTracks = (): Trajectory[] => simulateTracks({ tracks: 1200, seed: 1 });

/** 8,192 different tracks, none of which `trained` has seen. */
export function unseenTracks(): Trajectory[] {
  unseen ??= simulateTracks({ tracks: 8192, seed: 2 });
  return unseen;
}

export const trained = (options: TrainOptions): Promise<Classifier> => trainClassifier(trainingTracks(), options);

/** A file among the public data sets, or nothing, with a line that says what is skipped. */
export function dataFile(path: string, work: string): string | undefined {
  if (process.env.TRAJNET_DATA) return join(process.env.TRAJNET_DATA, path);
  console.error(`Skipped ${work}: it needs TRAJNET_DATA.`);
}
