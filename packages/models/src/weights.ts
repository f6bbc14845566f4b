import { tensor, tidy } from "@tensorflow/tfjs-core";
import type { LayersModel, LayerVariable } from "@tensorflow/tfjs-layers";
import type { Tensor, Tensors } from "@trajnet/engine";
import { InputError } from "@trajnet/preprocess";

/** The layer that takes differences between points. Its kernel is a constant, so no model file holds it. */
export const STEPS_LAYER = "steps";

/** A model's variables under the model file's names. tfjs's own names gain a number each time a model is built. */
export function variablesOf(model: LayersModel): [string, LayerVariable][] {
  return model.layers
    .filter(({ name }) => name !== STEPS_LAYER)
    .flatMap(({ name, weights }) =>
      weights.map((weight): [string, LayerVariable] => [`${name}/${weight.originalName.split("/").pop()}`, weight]),
    );
}

/**
 * Copies the weights out of a model that this package built, under the names that the engine and the model file use.
 *
 * @example
 * const tensors = { ...classifier.model.tensors, ...(await weightsOf(layersModel)) };
 * await loadClassifier({ ...classifier.model, tensors });
 */
export async function weightsOf(model: LayersModel): Promise<Tensors> {
  const tensors: Record<string, Tensor> = {};
  for (const [name, variable] of variablesOf(model)) {
    const current = variable.read();
    tensors[name] = { shape: [...current.shape], values: new Float32Array(await current.data()) };
  }
  return tensors;
}

/**
 * Copies weights into a model that this package built. Unless they all fit, it changes none and throws an `InputError`.
 *
 * @example
 * setWeights(buildTrajNet({ variant: "D", classes: 12, points: 16 }), classifier.model.tensors);
 */
export function setWeights(model: LayersModel, tensors: Tensors): void {
  const variables = variablesOf(model);
  for (const [name, { shape }] of variables) {
    const found = tensors[name]?.shape;
    if (String(found) !== String(shape)) {
      throw new InputError(`The weights do not fit the network: ${name} has shape [${found ?? ""}], not [${shape}].`);
    }
  }
  for (const [name, variable] of variables) writeVariable(variable, tensors[name].values);
}

export function writeVariable(variable: LayerVariable, values: Float32Array): void {
  tidy(() => {
    // The cpu backend would keep the caller's array, and see later changes to it.
    variable.write(tensor(values.slice(), variable.shape as number[]));
  });
}
