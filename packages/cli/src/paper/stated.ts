// Numbers from Oh, Lim and Chung, "TrajNet", ICPRAM 2021: its tables, and the accuracies that its text states.
// Nothing is read off its figures.
import { type DataSetName, type NetworkName, POINTS } from "./names.js";

/** Table 1. The paper gives `testTracks` only for the set that it does not cross-validate. */
export const STATED_SIZES = {
  cross: { classes: 19, tracks: 1900, testTracks: 9500, fewestPoints: 4, mostPoints: 30 },
  traffic: { classes: 11, tracks: 300, testTracks: null, fewestPoints: 50, mostPoints: 50 },
  vmt: { classes: 15, tracks: 1500, testTracks: null, fewestPoints: 16, mostPoints: 612 },
} as const;

type ByPoints = Partial<Record<NetworkName, readonly number[]>>;

/** Table 2, on a TITAN Xp GPU. */
const SECONDS: ByPoints = {
  rnn: [2.142, 3.687, 7.661, 15.941],
  lstm: [1.466, 1.713, 2.126, 2.855],
  cnn: [1.926, 1.919, 1.923, 1.921],
  "trajnet-f": [0.549, 0.6, 0.615, 0.714],
  "trajnet-a": [0.865, 0.882, 0.971, 1.097],
  "trajnet-m": [0.93, 0.954, 1.017, 1.143],
};

/** Table 3. */
const THOUSANDS_OF_PARAMETERS: ByPoints = {
  rnn: [102, 102, 102, 102],
  lstm: [351, 351, 351, 351],
  cnn: [189, 189, 189, 189],
  "trajnet-f": [1095, 2145, 4241, 8436],
  "trajnet-a": [113, 113, 113, 113],
  "trajnet-m": [113, 113, 113, 113],
};

const lookUp =
  (table: ByPoints) =>
  (network: NetworkName, points: number): number | null =>
    table[network]?.[(POINTS as readonly number[]).indexOf(points)] ?? null;

export const statedSeconds = lookUp(SECONDS);
export const statedThousandsOfParameters = lookUp(THOUSANDS_OF_PARAMETERS);

/** An accuracy in the paper's text, in percent, under its own optimistic protocol. */
export interface StatedAccuracy {
  readonly dataSet: DataSetName;
  readonly network: NetworkName;
  /** One M, or the mean over all four. */
  readonly points: number | "mean";
  readonly paperOptimistic: number;
  /** The text says only that the value is above this. */
  readonly lowerBound?: true;
}

export const STATED_ACCURACIES: readonly StatedAccuracy[] = [
  { dataSet: "cross", network: "trajnet-a", points: "mean", paperOptimistic: 99.6, lowerBound: true },
  { dataSet: "cross", network: "trajnet-m", points: "mean", paperOptimistic: 99.6, lowerBound: true },
  { dataSet: "cross", network: "trajnet-f", points: "mean", paperOptimistic: 99, lowerBound: true },
  { dataSet: "cross", network: "rnn", points: "mean", paperOptimistic: 99, lowerBound: true },
  { dataSet: "cross", network: "lstm", points: "mean", paperOptimistic: 99, lowerBound: true },
  { dataSet: "cross", network: "cnn", points: "mean", paperOptimistic: 98.97 },
  { dataSet: "traffic", network: "trajnet-a", points: "mean", paperOptimistic: 99.67 },
  { dataSet: "traffic", network: "trajnet-a", points: 64, paperOptimistic: 100 },
  { dataSet: "traffic", network: "trajnet-m", points: "mean", paperOptimistic: 99.84 },
  { dataSet: "traffic", network: "trajnet-m", points: 16, paperOptimistic: 100 },
  { dataSet: "traffic", network: "trajnet-m", points: 64, paperOptimistic: 100 },
  { dataSet: "traffic", network: "rnn", points: 64, paperOptimistic: 100 },
  { dataSet: "traffic", network: "lstm", points: 64, paperOptimistic: 100 },
  { dataSet: "vmt", network: "trajnet-a", points: "mean", paperOptimistic: 99.1 },
  { dataSet: "vmt", network: "trajnet-a", points: 16, paperOptimistic: 99.2 },
  { dataSet: "vmt", network: "trajnet-m", points: "mean", paperOptimistic: 99.02 },
  { dataSet: "vmt", network: "lstm", points: "mean", paperOptimistic: 99 },
];
