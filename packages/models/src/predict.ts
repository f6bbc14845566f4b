import { type Tensor, tensor, tidy, util } from "@tensorflow/tfjs-core";
import type { LayersModel } from "@tensorflow/tfjs-layers";
import type { BuiltNetwork } from "./networks/by-name.js";
import { type CnnNetwork, drawImages } from "./networks/cnn.js";

/** Tracks as a network takes them: their prepared points or, for the CNN, the bytes of their pictures. */
export type Encoded = Float32Array | Uint8Array;

/** The most numbers that one layer puts out at a time. It bounds the memory used, whatever the number of tracks. */
const BATCH_ACTIVATIONS = 2 ** 22;

export function encode({ network }: BuiltNetwork, inputs: Float32Array): Encoded {
  return network.name === "cnn" ? drawImages(inputs, network as CnnNetwork) : inputs;
}

export function toTensor(layersModel: LayersModel, encoded: Encoded): Tensor {
  const shape = layersModel.inputs[0].shape.slice(1) as number[];
  const values = new Float32Array(encoded);
  if (encoded instanceof Uint8Array) for (let i = 0; i < values.length; i++) values[i] *= 1 / 255;
  return tensor(values, [values.length / util.sizeFromShape(shape), ...shape]);
}

/** Cuts prepared tracks into batches, and encodes each when it is asked for. */
export function* batchesOf(built: BuiltNetwork, inputs: Float32Array, mostTracks = Infinity): Generator<Encoded> {
  const sizes = built.layersModel.layers.map(({ outputShape }) => util.sizeFromShape(outputShape.slice(1) as number[]));
  const length = Math.ceil(Math.min(mostTracks, BATCH_ACTIVATIONS / Math.max(...sizes))) * 2 * built.network.points;
  for (let at = 0; at < inputs.length; at += length) yield encode(built, inputs.subarray(at, at + length));
}

/** The probabilities of `count` tracks, once they have come back from the device. */
export async function predictBatches(
  { network, layersModel }: BuiltNetwork,
  batches: Iterable<Encoded>,
  count: number,
): Promise<Float32Array> {
  const probabilities = new Float32Array(count * network.classes);
  let at = 0;
  for (const batch of batches) {
    const output = tidy(() => layersModel.predictOnBatch(toTensor(layersModel, batch)) as Tensor);
    probabilities.set(await output.data().finally(() => output.dispose()), at);
    at += output.size;
  }
  return probabilities;
}
