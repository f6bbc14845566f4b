import { Arena } from "./arena.js";
import { type Kernels, WASM_BASE64 } from "./wasm.generated.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** A fresh instance of the kernels. They are compiled once, on first use. */
export async function createArena(): Promise<Arena> {
  compiled ??= WebAssembly.compile(Uint8Array.from(atob(WASM_BASE64), (character) => character.charCodeAt(0)));
  const instance = await WebAssembly.instantiate(await compiled);
  return new Arena(instance.exports as unknown as Kernels);
}

/** The `floor` that makes a kernel apply ReLU, and the one that makes it leave values alone. */
export const RELU = 0;
export const LINEAR = Number.NEGATIVE_INFINITY;

/** The bias of the output layer's padding, which the softmax needs far below every logit. */
export const NO_CLASS = -3e38;
