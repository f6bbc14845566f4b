import { variantOf } from "../network.js";

/** Everything about training that is not the network. */
export interface Recipe {
  readonly collapseStops: boolean;
  /** The share of each target that is spread evenly over all classes. */
  readonly labelSmoothing: number;
  /** The most that is cut from each end of a training track, as a share of its length. */
  readonly trim: number;
  /** The most that a training track is moved towards another of its class, as a share of the way. */
  readonly blend: number;
  /** The most that a training track is shaken, as a share of the gap between the two nearest classes. */
  readonly jitter: number;
  /** The standard deviation of a random linear distortion of a training track, and of a change in its pace. */
  readonly distortion: number;
  /** The share of a TrajNet's usual dropout that is used. */
  readonly dropoutShare: number;
  /**
   * How far above its mean, in standard deviations, a unit's input must at first be for it to fire: in a TrajNet's last
   * point layer, and then in each head layer.
   */
  readonly thresholds: readonly number[];
  /** Whether each batch holds the classes in about their overall shares. */
  readonly stratified: boolean;
  epochs(network: string, stepsPerEpoch: number): number;
  /** Adam's step size when `progress`, from 0 to 1, of the steps are done. */
  learningRate(progress: number): number;
  /** The steps after which batch norm's statistics are frozen. */
  statisticsSteps(steps: number): number;
}

/** Adam's settings, as in Keras. */
export const ADAM = { beta1: 0.9, beta2: 0.999, epsilon: 1e-7 } as const;

const PEAK_RATE = 0.005;
const WARM_UP = 0.2;
const EPOCHS = 60;
/** Sixty epochs of a small set are too few updates. A baseline's step costs a hundred times as much, so it gets fewer. */
const MIN_STEPS = { trajNet: 1500, baseline: 600 };

// A batch's mean position differs from the scene's by about a lane's width, and batch norm shifts every track by that
// much. Stratified batches shrink the shift, and freezing the statistics, once they have settled, ends it.
const STATISTICS_SHARE = 0.3;
const MIN_STATISTICS_STEPS = 200;

const PAPER_EPOCHS: Readonly<Record<string, number>> = { rnn: 500, lstm: 500, cnn: 50 };

const epochsFor = (network: string, stepsPerEpoch: number): number =>
  Math.max(EPOCHS, Math.ceil(MIN_STEPS[variantOf(network) ? "trajNet" : "baseline"] / stepsPerEpoch));

const SCENE: Recipe = {
  collapseStops: true,
  labelSmoothing: 0.05,
  trim: 0.15,
  blend: 0.5,
  jitter: 0.5,
  distortion: 0,
  dropoutShare: 1,
  thresholds: [1.5, 1, 0.5],
  stratified: true,
  epochs: epochsFor,
  learningRate: (progress) => PEAK_RATE * Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP)),
  statisticsSteps: (steps) => Math.max(MIN_STATISTICS_STEPS, STATISTICS_SHARE * steps),
};

/** Tracks that are scaled alone have no lanes to blur, so distortion does much of dropout's work, and takes longer. */
const SHAPE: Recipe = {
  ...SCENE,
  blend: 0,
  jitter: 0,
  distortion: 0.1,
  dropoutShare: 0.4,
  // Thresholds in the head would cost accuracy on styles that training has not seen.
  thresholds: [1.5],
  epochs: (network, stepsPerEpoch) => 2 * epochsFor(network, stepsPerEpoch),
};

const PAPER: Recipe = {
  collapseStops: false,
  labelSmoothing: 0,
  trim: 0,
  blend: 0,
  jitter: 0,
  distortion: 0,
  dropoutShare: 1,
  thresholds: [],
  stratified: false,
  epochs: (network) => PAPER_EPOCHS[network] ?? 400,
  learningRate: () => 0.001,
  statisticsSteps: (steps) => steps,
};

/** By name, and then by how the tracks are scaled. */
export const RECIPES: Readonly<Record<"default" | "paper", Record<"scene" | "track", Recipe>>> = {
  default: { scene: SCENE, track: SHAPE },
  paper: { scene: PAPER, track: PAPER },
};
