// The results as tables of text, which the page and the terminal each lay out.
import type { AccuracyRow } from "./accuracy.js";
import type { DataSetRow } from "./data-sets.js";
import { type DataSetName, type NetworkName, titleOf } from "./names.js";
import { type MeanScore, meanScore, type Results } from "./results.js";
import { TIMED_TRACKS } from "./timing.js";

export interface Table {
  readonly head: readonly string[];
  /** How many columns hold words and not numbers. */
  readonly wordColumns: number;
  /** What the paper's values are called here. */
  readonly paperName: string;
  readonly rows: readonly { readonly network?: NetworkName; readonly cells: readonly Cell[] }[];
}

/** Our value, with what belongs beside it. */
export interface Cell {
  readonly text: string;
  readonly optimistic?: string;
  readonly paper?: string;
}

const whole = (value: number): string => value.toLocaleString("en");
const words = (...texts: string[]): Cell[] => texts.map((text) => ({ text }));
const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)];
const pointsIn = (rows: readonly { points: number }[]): number[] => distinct(rows.map(({ points }) => points));
const pointsHead = (rows: readonly { points: number }[]): string[] => pointsIn(rows).map((points) => `M = ${points}`);

export function dataSetTable({ dataSets }: Results): Table {
  const sizes = ["classes", "tracks", "testTracks", "fewestPoints", "mostPoints"] as const;
  return {
    head: ["Data set", "Classes", "Tracks", "Test tracks", "Fewest points", "Most points"],
    paperName: "paper",
    wordColumns: 1,
    rows: dataSets.map((row) => ({
      cells: [
        ...words(titleOf(row.dataSet)),
        ...sizes.map((size) => ({
          text: row[size]?.toLocaleString("en") ?? "–",
          paper: row.paper[size]?.toLocaleString("en"),
        })),
      ],
    })),
  };
}

/** How a data set was scored, in a sentence or two. */
export function howScored({ dataSet, tracks, folds, comparable }: DataSetRow, { accuracy }: Results): string {
  const tested = accuracy.find((row) => row.dataSet === dataSet)?.testedTracks ?? tracks;
  if (!folds) return `Scored on its ${whole(tested)} test tracks.`;
  const how = `${tested < tracks ? `The first of ${folds} folds` : `${folds}-fold cross-validation`}: ${whole(tested)} tracks tested.`;
  return comparable ? how : `${how} Not comparable with the paper, which scores a test set that was not found.`;
}

export function accuracyTable(dataSet: DataSetName, results: Results): Table {
  const all = results.accuracy.filter((row) => row.dataSet === dataSet);
  const cell = (network: NetworkName, points: number | "mean", score?: MeanScore | AccuracyRow): Cell => {
    if (!score) return { text: "–" };
    const stated = results.stated.find((s) => s.dataSet === dataSet && s.network === network && s.points === points);
    const spread = "spread" in score && score.spread !== null ? ` ± ${score.spread.toFixed(2)}` : "";
    return {
      text: score.accuracy.toFixed(2) + spread,
      optimistic: score.optimisticAccuracy?.toFixed(2),
      paper: stated && `${stated.lowerBound ? "over " : ""}${stated.paperOptimistic}`,
    };
  };
  return {
    head: ["Network", "Epochs", ...pointsHead(all), "Mean"],
    paperName: "paper (optimistic)",
    wordColumns: 1,
    rows: distinct(all.map(({ network }) => network)).map((network) => {
      const own = all.filter((row) => row.network === network);
      const scores = pointsIn(all).map((points) =>
        cell(
          network,
          points,
          own.find((row) => row.points === points),
        ),
      );
      return {
        network,
        cells: [...words(titleOf(network), whole(own[0].epochs)), ...scores, cell(network, "mean", meanScore(own))],
      };
    }),
  };
}

export function timingTable({ timing }: Results): Table {
  const [first] = pointsIn(timing);
  return {
    head: ["Network", "Backend", ...pointsHead(timing)],
    paperName: "paper (GPU)",
    wordColumns: 2,
    rows: timing
      .filter(({ points }) => points === first)
      .map(({ network, backend }) => {
        const own = timing.filter((row) => row.network === network && row.backend === backend);
        const times = own.map(({ seconds, timedTracks, paper }) => ({
          text: `${timedTracks < TIMED_TRACKS ? "≈ " : ""}${seconds < 1000 ? seconds.toPrecision(3) : Math.round(seconds)}`,
          paper: paper?.toFixed(3),
        }));
        return { network, cells: [...words(titleOf(network), backend), ...times] };
      }),
  };
}

export function parameterTable({ parameters }: Results): Table {
  return {
    head: ["Network", ...pointsHead(parameters)],
    paperName: "paper",
    wordColumns: 1,
    rows: distinct(parameters.map(({ network }) => network)).map((network) => {
      const counts = parameters
        .filter((row) => row.network === network)
        .map((row) => ({
          text: whole(row.parameters),
          paper: row.paperThousands ? `${whole(row.paperThousands)} k` : undefined,
        }));
      return { network, cells: [...words(titleOf(network)), ...counts] };
    }),
  };
}
