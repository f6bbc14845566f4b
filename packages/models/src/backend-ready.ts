import { engine, ready } from "@tensorflow/tfjs-core";
import { InputError } from "@trajnet/preprocess";

/** Waits until the consumer's backend can take tensors. */
export async function backendReady(): Promise<void> {
  if (engine().backendNames().length === 0) {
    throw new InputError('No tfjs backend is registered: import one first, such as "@tensorflow/tfjs-backend-wasm".');
  }
  await ready();
}
