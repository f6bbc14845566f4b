import { InputError, type JobOptions, type Trajectory, wholeNumber } from "@trajnet/preprocess";
import { describeNetwork, type Network, POINTS_RANGE, type Variant } from "../network.js";
import { RECIPES, type Recipe } from "./recipes.js";

/** How to train. Every option has a default. */
export interface TrainOptions extends JobOptions {
  /** `trajnet-d` (the default), `trajnet-a`, `trajnet-m` or `trajnet-f`; on tfjs also `rnn`, `lstm` or `cnn`. */
  readonly network?: string;
  /** How many points each track is resampled to: 16 by default. */
  readonly points?: number;
  /** `scene` (the default) keeps position; `track` centres and sizes each track alone, for handwriting and gestures. */
  readonly scale?: "scene" | "track";
  /** Passes over the tracks. By default the recipe decides, and gives a small set more of them. */
  readonly epochs?: number;
  /** The same seed gives the same model: 1 by default. */
  readonly seed?: number;
  /** `paper` trains as the paper does: on the raw track, at a fixed learning rate, for hundreds of epochs. */
  readonly recipe?: keyof typeof RECIPES;
  /** Tracks in each step: 100 by default. */
  readonly batchSize?: number;
  /** Also trains on crops, so that a piece of a track is placed, with low confidence where it fits several classes. */
  readonly partial?: boolean;
  /** Called after each update of the weights; training waits for it. */
  readonly onStep?: (step: TrainingStep) => void | Promise<void>;
}

/** The state of training after one update. */
export interface TrainingStep {
  /** From 1 to `steps`. */
  readonly step: number;
  readonly steps: number;
  /** From 1 to `epochs`. */
  readonly epoch: number;
  readonly epochs: number;
  /** The batch's mean cross entropy. */
  readonly loss: number;
  readonly labels: readonly string[];
  prepare(tracks: readonly Trajectory[]): Float32Array;
  /** Runs the weights as they stand. Await it before the hook returns. */
  predict(inputs: Float32Array): Promise<Float32Array>;
}

/** The options, checked and with every default filled in. */
export interface TrainingPlan {
  readonly network: string;
  readonly points: number;
  readonly scale: "scene" | "track";
  readonly seed: number;
  readonly recipe: Recipe;
  readonly partial: boolean;
  readonly batchSize: number;
  readonly epochs: number;
  readonly stepsPerEpoch: number;
}

/**
 * Checks the options and fills in the defaults, for a training set of `trackCount` tracks.
 *
 * @example
 * planTraining({ recipe: "paper", network: "cnn" }, 1900).epochs; // 50
 */
export function planTraining(options: TrainOptions, trackCount: number): TrainingPlan {
  const { network = "trajnet-d", points = 16, scale = "scene", seed = 1, batchSize = 100, partial = false } = options;
  const recipes = RECIPES[oneOf("recipe", options.recipe ?? "default", ["default", "paper"])];
  const recipe = recipes[oneOf("scale", scale, ["scene", "track"])];
  const stepsPerEpoch = Math.ceil(trackCount / wholeNumber("batchSize", batchSize, { least: 2, most: 4096 }));
  return {
    network,
    points: wholeNumber("points", points, POINTS_RANGE),
    scale,
    seed: wholeNumber("seed", seed, { least: 0, most: Number.MAX_SAFE_INTEGER }),
    recipe,
    partial,
    batchSize,
    epochs: wholeNumber("epochs", options.epochs ?? recipe.epochs(network, stepsPerEpoch), { least: 1, most: 1e6 }),
    stepsPerEpoch,
  };
}

/**
 * The TrajNet that a plan trains.
 *
 * @example
 * plannedNetwork(planTraining({}, 1900), { variant: "D", classes: 19 }).dropout; // 0.5
 */
export function plannedNetwork(plan: TrainingPlan, options: { variant: Variant; classes: number }): Network {
  const network = describeNetwork({ ...options, points: plan.points });
  return { ...network, dropout: network.dropout * plan.recipe.dropoutShare };
}

function oneOf<Choice extends string>(name: string, value: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  throw new InputError(`${name} is "${value}", where "${choices.join('" or "')}" was expected.`);
}
