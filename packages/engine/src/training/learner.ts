import type { Random } from "@trajnet/preprocess";
import { Predictor } from "../inference/predictor.js";
import { createArena, NO_CLASS } from "../kernels/instantiate.js";
import type { Network } from "../network.js";
import type { Tensors } from "../weights.js";
import type { Batch } from "./batches.js";
import { buildGraph } from "./layers/graph.js";
import { Parameters } from "./layers/parameters.js";
import type { Learner } from "./loop.js";

/** A TrajNet training on the kernels. */
export interface EngineLearner extends Learner<Network> {
  step(batch: Batch, learningRate: number): number;
  weights(): Tensors;
  /** The batch's loss and each tensor's gradient, with no update. */
  gradients(batch: Batch): { loss: number; gradients: Tensors };
}

export async function engineLearner(
  network: Network,
  weights: Tensors,
  { batchSize, random }: { readonly batchSize: number; readonly random: Random },
): Promise<EngineLearner> {
  const { classes } = network;
  const arena = await createArena();
  const parameters = new Parameters(arena, weights);
  const workspace = { arena, parameters, random, frozen: false };
  const { inputs, stages, logits } = buildGraph(workspace, network, batchSize);
  const backwards = stages.toReversed();
  const probabilities = arena.vector(batchSize * classes + 4);
  const tops = arena.vector(batchSize);
  const outputBias = parameters.get("output/bias");
  arena.view(outputBias).fill(NO_CLASS, classes);

  /** The mean cross entropy. Its gradient at the logits is the probabilities less the targets. */
  const score = (targets: Float32Array): number => {
    arena.kernels.softmax(logits.values.at, logits.values.stride, batchSize, classes, probabilities.at, tops.at);
    const [found, gradient, biasGradient] = [probabilities, logits.gradient, outputBias.gradient].map((m) =>
      arena.view(m),
    );
    let loss = 0;
    for (let row = 0, i = 0; row < batchSize; row++) {
      for (let j = 0; j < classes; j++, i++) {
        const error = (found[i] - targets[i]) / batchSize;
        gradient[row * logits.gradient.width + j] = error;
        biasGradient[j] += error;
        if (targets[i] > 0) loss -= targets[i] * Math.log(found[i]);
      }
    }
    return loss / batchSize;
  };

  const backpropagate = (batch: Batch): number => {
    workspace.frozen = batch.frozen === true;
    arena.view(inputs).set(batch.inputs);
    for (const stage of stages) stage.forward();
    const loss = score(batch.targets);
    for (const stage of backwards) stage.backward();
    return loss;
  };

  let predictor: Predictor | undefined;
  return {
    network,
    step(batch, learningRate) {
      const loss = backpropagate(batch);
      parameters.update(learningRate);
      return loss;
    },
    gradients(batch) {
      const result = { loss: backpropagate(batch), gradients: parameters.read("gradient") };
      for (const name of Object.keys(weights)) arena.view(parameters.get(name).gradient).fill(0);
      return result;
    },
    async predict(tracks, count) {
      predictor ??= new Predictor(await createArena(), network, "float32");
      predictor.load(parameters.read("values"));
      return predictor.predict(tracks, count);
    },
    weights: () => parameters.read("values"),
  };
}
