import { createHash } from "node:crypto";
import { loadCross, loadTraffic, loadVmt } from "@trajnet/datasets/node";
import type { Trajectory } from "@trajnet/preprocess";
import type { DataSetName } from "./names.js";
import { STATED_SIZES } from "./stated.js";

/** One of the paper's data sets, with the way it is scored: on its `test` tracks, or else by `folds`. */
export interface DataSet {
  readonly name: DataSetName;
  readonly tracks: readonly Trajectory[];
  readonly test?: readonly Trajectory[];
  readonly folds?: number;
  /** Changes with any coordinate or label, so that runs on other data are never resumed. */
  readonly fingerprint: string;
}

const SOURCES = {
  cross: { load: loadCross, folds: 5 },
  traffic: { load: loadTraffic, folds: 2 },
  vmt: { load: loadVmt, folds: 5 },
};

export async function loadDataSet(name: DataSetName, directory?: string): Promise<DataSet> {
  const { tracks, test }: Pick<DataSet, "tracks" | "test"> = await SOURCES[name].load({ directory });
  const hash = createHash("sha256");
  for (const { xy, label } of [...tracks, ...(test ?? [])]) hash.update(xy).update(`${label}\n`);
  return { name, tracks, test, folds: test ? undefined : SOURCES[name].folds, fingerprint: hash.digest("hex") };
}

/** A row of Table 1. */
export interface DataSetRow extends Sizes {
  readonly dataSet: DataSetName;
  readonly folds: number | null;
  /** False where the paper scores a test set that we lack. */
  readonly comparable: boolean;
  readonly paper: Sizes;
}

interface Sizes {
  readonly classes: number;
  readonly tracks: number;
  readonly testTracks: number | null;
  readonly fewestPoints: number;
  readonly mostPoints: number;
}

export function describeDataSet({ name, tracks, test, folds }: DataSet): DataSetRow {
  const points = [...tracks, ...(test ?? [])].map(({ xy }) => xy.length / 2).sort((a, b) => a - b);
  const paper = STATED_SIZES[name];
  return {
    dataSet: name,
    classes: new Set(tracks.map(({ label }) => label)).size,
    tracks: tracks.length,
    testTracks: test?.length ?? null,
    fewestPoints: points[0],
    mostPoints: points[points.length - 1],
    folds: folds ?? null,
    comparable: Boolean(test) === Boolean(paper.testTracks),
    paper,
  };
}
