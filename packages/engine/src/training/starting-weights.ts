// Left to itself, each ReLU unit fires on about half of all inputs. Started with a threshold, a unit of a wide layer
// answers to one part of the scene and stays that way, and the engine skips it everywhere else.
import type { Random } from "@trajnet/preprocess";
import { layersOf, type Network } from "../network.js";
import { initialWeights, type Tensors } from "../weights.js";
import type { TrainingPlan } from "./options.js";

/** Batch norm scales each kind of layer up by this, to make up for all that its threshold cuts away. */
const GAINS = { point: 4, head: 2 };
/** Units that seldom fire learn slowly, so a training shorter than this gets lower thresholds. */
const FULL_STEPS = 400;

/**
 * The weights that a plan's training starts from.
 *
 * @example
 * startingWeights(network, planTraining({}, tracks.length), seededRandom(1));
 */
export function startingWeights(network: Network, plan: TrainingPlan, random: Random): Tensors {
  const tensors = initialWeights(network, random);
  const { point, head } = layersOf(network);
  const share = Math.min(1, (plan.epochs * plan.stepsPerEpoch) / FULL_STEPS);
  for (const [i, threshold] of plan.recipe.thresholds.entries()) {
    const [{ norm }, fullGain] = i === 0 ? [point[point.length - 1], GAINS.point] : [head[i - 1], GAINS.head];
    const gain = fullGain ** share;
    tensors[`${norm.name}/gamma`].values.fill(gain);
    tensors[`${norm.name}/beta`].values.fill(-share * threshold * gain);
  }
  return tensors;
}
