// The measurements behind docs/clustering.md, shared by the benchmark that prints them and the tests that gate them.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { trainClassifier } from "@trajnet/engine";
import { kFold, normalizedMutualInformation, rocAuc } from "@trajnet/eval";
import type { Trajectory } from "@trajnet/preprocess";
import { clusterTracks } from "@trajnet/traffic";
import { reversed } from "../packages/preprocess/test/drawn-tracks.js";

type Tracks = readonly Trajectory[];

const labelsOf = (tracks: Tracks): string[] => tracks.map(({ label }) => String(label));
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function foldsOf(tracks: Tracks): { train: Tracks; test: Tracks }[] {
  const pick = (indices: ArrayLike<number>): Tracks => Array.from(indices, (i) => tracks[i]);
  return kFold(labelsOf(tracks), { folds: 5, seed: 1 }).map(({ train, test }) => ({
    train: pick(train),
    test: pick(test),
  }));
}

/** The VMT tracks that Ma et al. (ACCV 2018) marked anomalous. */
export async function vmtAnomalies(directory: string, tracks: Tracks): Promise<Set<Trajectory>> {
  const indices = (await readFile(join(directory, "vmt_gt.txt"), "utf8")).trim().split(/\s+/);
  return new Set(indices.map((index) => tracks[Number(index)]));
}

/** Clusters all the tracks, and then each four fifths of them, to show how much of the NMI is luck. */
export function clusteringFigures(tracks: Tracks): { paths: number; nmi: number; nmiOfParts: number } {
  const nmiOf = (some: Tracks): number => normalizedMutualInformation(labelsOf(some), clusterTracks(some).cluster);
  const nmiOfParts = mean(foldsOf(tracks).map(({ train }) => nmiOf(train)));
  return { paths: clusterTracks(tracks).paths.length, nmi: nmiOf(tracks), nmiOfParts };
}

/** Novelty does not depend on the weights, so one epoch gives that of a finished model. */
async function noveltyAfter(train: Tracks): Promise<(tracks: Tracks) => number[]> {
  const classifier = await trainClassifier(train, { epochs: 1 });
  return (tracks) => classifier.classifyAll(tracks).map(({ novelty }) => novelty);
}

/** Over five folds, the shares of normal test tracks and of reversed ones whose novelty is above 1. */
export async function alarmShares(
  tracks: Tracks,
  anomalies = new Set<Trajectory>(),
): Promise<{ normal: number; reversed: number }> {
  const [normal, backwards]: number[][] = [[], []];
  for (const { train, test } of foldsOf(tracks)) {
    const noveltyOf = await noveltyAfter(train);
    normal.push(...noveltyOf(test.filter((track) => !anomalies.has(track))));
    backwards.push(...noveltyOf(test.map(reversed)));
  }
  const shareOf = (scores: number[]): number => mean(scores.map((novelty) => Number(novelty > 1)));
  return { normal: shareOf(normal), reversed: shareOf(backwards) };
}

/** With each class left out of training in turn: the mean AUC of its tracks against the others' test tracks. */
export async function unknownClassAuc(tracks: Tracks): Promise<number> {
  const aucs: number[] = [];
  const folds = foldsOf(tracks);
  for (const unknown of new Set(labelsOf(tracks))) {
    const isUnknown = ({ label }: Trajectory): boolean => label === unknown;
    const { train, test } = folds[aucs.length % folds.length];
    const noveltyOf = await noveltyAfter(train.filter((track) => !isUnknown(track)));
    const scored = [...test, ...train.filter(isUnknown)];
    aucs.push(rocAuc(scored.map(isUnknown), noveltyOf(scored)));
  }
  return mean(aucs);
}
