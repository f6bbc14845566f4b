import type { Model, NetworkSummary } from "@trajnet/engine";
import { readModel } from "@trajnet/engine/backend";
import { InputError, isInputError } from "@trajnet/preprocess";
import { readInput } from "./read.js";

/** Reads any network's model file. The library sees only bytes, so the file's name is added to its complaints here. */
export async function readModelFile(path: string): Promise<Model<NetworkSummary>> {
  const bytes = await readInput(path);
  try {
    return readModel(bytes);
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw new InputError(`${path}: ${error.message.replace(/^(The|This)\b/, (word) => word.toLowerCase())}`);
  }
}
