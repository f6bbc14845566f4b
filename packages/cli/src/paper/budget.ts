import { planTraining } from "@trajnet/engine/backend";
import type { PaperFlags } from "../commands/paper.js";
import { isTrajNet, NETWORKS, type NetworkName, POINTS } from "./names.js";

/** How one network is trained on one data set. */
export type Training = {
  readonly recipe: "default" | "paper";
  readonly epochs: number;
  readonly batchSize: number;
};

/**
 * The short budget, as the tracks that one training sees, so that a small set gets more epochs. The slow networks see
 * fewer, and in smaller batches, which gives them more updates for the same work.
 */
const SHORT = {
  trajnet: { tracksSeen: 20_000, batchSize: 100 },
  recurrent: { tracksSeen: 7_500, batchSize: 32 },
  cnn: { tracksSeen: 1_500, batchSize: 16 },
};
const PAPER_RUNS = 10;

export function trainingFor(network: NetworkName, trainingTracks: number, flags: PaperFlags): Training {
  if (flags.full) {
    // The paper has no recipe for TrajNet-D.
    const recipe = network === "trajnet-d" ? "default" : "paper";
    const { epochs, batchSize } = planTraining({ network, recipe, epochs: flags.epochs }, trainingTracks);
    return { recipe, epochs, batchSize };
  }
  const { tracksSeen, batchSize } = SHORT[isTrajNet(network) ? "trajnet" : network === "cnn" ? "cnn" : "recurrent"];
  const epochs = flags.epochs ?? Math.ceil(((flags.budget ?? 1) * tracksSeen) / trainingTracks);
  return { recipe: "default", epochs, batchSize };
}

export const seedsFor = (flags: PaperFlags): number => flags.seeds ?? (flags.full ? PAPER_RUNS : 1);

export const testsAllFolds = (flags: PaperFlags): boolean => Boolean(flags.full || flags.allFolds);

/** The values of M at which a network's accuracy is measured. */
export function pointsFor(network: NetworkName, flags: PaperFlags): readonly number[] {
  return flags.points ?? (flags.full || isTrajNet(network) ? POINTS : [POINTS[0]]);
}

/** A sentence for each way in which the accuracy runs are shorter than the paper's. */
export function shortenings(flags: PaperFlags): string[] {
  const paperEpochs = "the paper's recipe trains for 400 epochs (TrajNets), 500 (RNN and LSTM) or 50 (CNN)";
  const seeds = seedsFor(flags);
  const sentences = [
    !flags.full && `Training is brief, with the default recipe and the epochs shown beside each score; ${paperEpochs}.`,
    flags.full && flags.epochs && `Training ends after epoch ${flags.epochs}; ${paperEpochs}.`,
    !testsAllFolds(flags) && "Only the first fold of each cross-validation is tested (--all-folds tests them all).",
    seeds < PAPER_RUNS &&
      `Each score comes from ${seeds === 1 ? "one run" : `${seeds} runs`}, where the paper makes ten (--seeds).`,
    (flags.networks ?? NETWORKS).some((network) => pointsFor(network, flags) !== (flags.points ?? POINTS)) &&
      "RNN, LSTM and CNN are scored only at M = 16 (--points 16,32,64,128 scores them at each).",
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}
