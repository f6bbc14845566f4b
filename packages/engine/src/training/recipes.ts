/** Everything about training that is not the network. */
export interface Recipe {
  readonly collapseStops: boolean;
  /** The share of each target that is spread evenly over all classes. */
  readonly labelSmoothing: number;
  /** The most that is cut from each end of a training track, as a share of its length. */
  readonly trim: number;
  /** The standard deviation of a random linear distortion of each training track. */
  readonly distortion: number;
  epochs(network: string, stepsPerEpoch: number): number;
  /** Adam's step size when `progress`, from 0 to 1, of the steps are done. */
  learningRate(progress: number): number;
}

/** Adam's settings, as in Keras. */
export const ADAM = { beta1: 0.9, beta2: 0.999, epsilon: 1e-7 } as const;

const PEAK_RATE = 0.005;
const WARM_UP = 0.2;
const EPOCHS = 60;
/** Sixty epochs of a small set are too few updates to converge. */
const MIN_STEPS = 600;

const PAPER_EPOCHS: Readonly<Record<string, number>> = { rnn: 500, lstm: 500, cnn: 50 };

export const RECIPES: Readonly<Record<"default" | "paper", Recipe>> = {
  default: {
    collapseStops: true,
    labelSmoothing: 0.05,
    trim: 0,
    distortion: 0,
    epochs: (_, stepsPerEpoch) => Math.max(EPOCHS, Math.ceil(MIN_STEPS / stepsPerEpoch)),
    learningRate: (progress) => PEAK_RATE * Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP)),
  },
  paper: {
    collapseStops: false,
    labelSmoothing: 0,
    trim: 0,
    distortion: 0,
    epochs: (network) => PAPER_EPOCHS[network] ?? 400,
    learningRate: () => 0.001,
  },
};
