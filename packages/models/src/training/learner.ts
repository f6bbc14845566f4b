import { dispose, train } from "@tensorflow/tfjs-core";
import type { NetworkSummary } from "@trajnet/engine";
import { ADAM, type Learner } from "@trajnet/engine/backend";
import type { Random } from "@trajnet/preprocess";
import type { BuiltNetwork } from "../networks/by-name.js";
import { drawSeed } from "../networks/stack.js";
import { batchesOf, predictBatches } from "../predict.js";
import { weightsOf } from "../weights.js";
import { lossAndGradients } from "./gradients.js";

/** Trains a built network, and disposes of it when training ends. */
export function layersLearner(built: BuiltNetwork, random: Random): Learner<NetworkSummary> {
  const { network, layersModel } = built;
  const optimizer = train.adam(0, ADAM.beta1, ADAM.beta2, ADAM.epsilon);
  const dropouts = layersModel.layers.filter((layer) => layer.getClassName() === "Dropout");
  return {
    network,
    async step(batch, learningRate) {
      // tfjs reads both fields afresh at each step, but has a setter for neither. A fixed seed would repeat one mask.
      Object.assign(optimizer, { learningRate });
      for (const layer of dropouts) Object.assign(layer, { seed: drawSeed(random) });
      const { value, grads } = lossAndGradients(built, batch);
      optimizer.applyGradients(Object.entries(grads).map(([name, tensor]) => ({ name, tensor })));
      dispose(grads);
      return (await value.data().finally(() => value.dispose()))[0];
    },
    predict: (inputs, count) => predictBatches(built, batchesOf(built, inputs), count),
    weights: () => weightsOf(layersModel),
    dispose() {
      optimizer.dispose();
      layersModel.dispose();
    },
  };
}
