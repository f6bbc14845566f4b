import { type ExperimentOptions, evaluate, type Fit, kFold, runGrid, type Store, storeFor } from "@trajnet/eval";
import type { JobOptions, Trajectory } from "@trajnet/preprocess";
import { openTrainer, type Trainer } from "../backends/trainer.js";
import type { PaperFlags } from "../commands/paper.js";
import { pointsFor, seedsFor, type Training, testsAllFolds, trainingFor } from "./budget.js";
import type { DataSet } from "./data-sets.js";
import { backendFor, type DataSetName, NETWORKS, type NetworkName, titleOf } from "./names.js";

/** One point of Figures 5 to 7. */
export interface AccuracyRow extends Training {
  readonly dataSet: DataSetName;
  readonly network: NetworkName;
  readonly points: number;
  readonly backend: string;
  readonly seeds: number;
  readonly testedTracks: number;
  /** Of the final weights, in percent. */
  readonly accuracy: number;
  readonly spread: number | null;
  readonly optimisticAccuracy?: number;
}

/** What `evaluate` is given of a data set. */
interface Split {
  readonly tracks: readonly Trajectory[];
  readonly test?: readonly Trajectory[];
  readonly folds?: number;
}

/** Trains and scores each network on each data set at each M. */
export async function measureAccuracy(
  dataSets: readonly DataSet[],
  flags: PaperFlags,
  { store, ...job }: JobOptions & { readonly store: Store },
): Promise<AccuracyRow[]> {
  const splits = new Map(dataSets.map((dataSet) => [dataSet.name, splitOf(dataSet, flags)]));
  const grid = dataSets.flatMap((dataSet) => experimentsOn(dataSet, splits.get(dataSet.name) as Split, flags));
  const rows: AccuracyRow[] = [];
  for (const backend of new Set(grid.map((settings) => settings.backend))) {
    const share = grid.filter((settings) => settings.backend === backend);
    const trainings = share.reduce((sum, { folds }) => sum + folds * seedsFor(flags), 0);
    const trainer = await openTrainer({ ...flags, backend }, trainings);
    const done = await runGrid(
      share,
      (settings, own) => {
        // Each fold is kept apart from the number of runs, so that raising --seeds trains only the new ones.
        const folds = storeFor(store, { ...settings, seeds: undefined });
        return score(settings, splits.get(settings.dataSet) as Split, trainer, { ...own, store: folds });
      },
      {
        ...job,
        concurrency: trainer.concurrency,
        describe: ({ dataSet, network, points }) => `${titleOf(dataSet)} ${titleOf(network)} M = ${points}`,
        cost: ({ epochs, trainingTracks, folds, points }) => epochs * trainingTracks * folds * points,
      },
    ).finally(trainer.close);
    rows.push(...done.map(({ result }) => result));
  }
  return rows;
}

function splitOf({ tracks, test, folds }: DataSet, flags: PaperFlags): Split {
  if (test || testsAllFolds(flags)) return { tracks, test, folds };
  const [first] = kFold(
    tracks.map(({ label }) => label),
    { folds, seed: flags.seed },
  );
  return { tracks: first.train.map((index) => tracks[index]), test: first.test.map((index) => tracks[index]) };
}

/** Each holds all that its result depends on, since it is also the result's key in the store. */
function experimentsOn({ name, fingerprint }: DataSet, { tracks, folds }: Split, flags: PaperFlags) {
  const trainingTracks = folds ? Math.round(tracks.length * (1 - 1 / folds)) : tracks.length;
  const { seed = 1, protocol = "honest", networks = NETWORKS } = flags;
  const shared = {
    dataSet: name,
    fingerprint,
    trainingTracks,
    folds: folds ?? 1,
    seed,
    seeds: seedsFor(flags),
    protocol,
  };
  return networks.flatMap((network) => {
    const own = {
      network,
      backend: backendFor(network, flags.backend),
      ...trainingFor(network, trainingTracks, flags),
    };
    return pointsFor(network, flags).map((points) => ({ ...shared, ...own, points }));
  });
}

async function score(
  settings: ReturnType<typeof experimentsOn>[number],
  { tracks, test, folds }: Split,
  { train, concurrency }: Trainer,
  job: ExperimentOptions,
): Promise<AccuracyRow> {
  const { dataSet, network, points, backend, recipe, epochs, batchSize, seed, seeds, protocol } = settings;
  const training = { network, points, recipe, epochs, batchSize };
  const fit: Fit = (part, options) => train(part, { ...training, ...options });
  const result = await evaluate(tracks, fit, { ...job, test, folds, seed, seeds, protocol, concurrency });
  const { accuracy, spread, optimisticAccuracy } = result;
  return { dataSet, ...training, backend, seeds, testedTracks: result.tracks, accuracy, spread, optimisticAccuracy };
}
