import type { JobOptions } from "@trajnet/preprocess";
import { runJobs } from "./jobs.js";
import { remembered, type Settings, type Store, storeFor } from "./store.js";

/** What an experiment is told. All of it can be passed straight to `evaluate`. */
export interface ExperimentOptions extends Required<JobOptions> {
  /** This experiment's own part of the grid's store. */
  readonly store?: Store;
}

/** How to run a grid. */
export interface GridOptions<Cell> extends JobOptions {
  /** Keeps each result, so that a grid run again does only what is missing. */
  readonly store?: Store;
  /** How many experiments may be under way at once: 1 by default. */
  readonly concurrency?: number;
  /** An experiment's name in progress events. By default its settings' values. */
  readonly describe?: (settings: Cell) => string;
  /** An experiment's share of the progress, in any unit. */
  readonly cost?: (settings: Cell) => number;
}

/**
 * Every combination of the values, with the last axis changing fastest.
 *
 * @example
 * gridOf({ network: ["rnn", "cnn"], points: [16, 32] }); // [{ network: "rnn", points: 16 }, … ]
 */
export function gridOf<const Axes extends Readonly<Record<string, readonly Settings[string][]>>>(
  axes: Axes,
): { [Axis in keyof Axes]: Axes[Axis][number] }[] {
  let cells: Settings[] = [{}];
  for (const [axis, values] of Object.entries(axes)) {
    cells = cells.flatMap((cell) => values.map((value) => ({ ...cell, [axis]: value })));
  }
  return cells as { [Axis in keyof Axes]: Axes[Axis][number] }[];
}

/**
 * Runs an experiment for each of the settings, in order, and resumes from a store.
 *
 * @example
 * await runGrid(gridOf({ points: [16, 32] }), ({ points }, job) =>
 *   evaluate(tracks, (train, options) => trainClassifier(train, { ...options, points }), job));
 */
export function runGrid<Cell extends Settings, Result>(
  grid: readonly Cell[],
  experiment: (settings: Cell, options: ExperimentOptions) => Result | Promise<Result>,
  options: GridOptions<Cell> = {},
): Promise<{ settings: Cell; result: Result }[]> {
  const { store, describe = (settings) => Object.values(settings).join(" "), ...rest } = options;
  return runJobs(
    grid,
    async (settings, job) => {
      const own = store && storeFor(store, settings);
      return { settings, result: await remembered(own, "", () => experiment(settings, { ...job, store: own })) };
    },
    { ...rest, task: "running", describe },
  );
}
