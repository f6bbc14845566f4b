import { InputError } from "@trajnet/preprocess";
import type { NetworkSummary } from "../network.js";
import { checkModel } from "./check-model.js";
import type { Model } from "./model.js";
import {
  bytesOf,
  damaged,
  notAModel,
  openSafetensors,
  parseJson,
  type Safetensors,
  writeSafetensors,
} from "./safetensors.js";

const FORMAT = "trajnet";
const VERSION = 1;

/**
 * Writes a model as one safetensors file. The same model always gives the same bytes.
 *
 * @example
 * writeModel(classifier.model);
 */
export function writeModel({ network, labels, preparation, tensors }: Model<NetworkSummary>): Uint8Array {
  const metadata = {
    format: FORMAT,
    version: String(VERSION),
    network: JSON.stringify(network),
    labels: JSON.stringify(labels),
    preparation: JSON.stringify(preparation),
  };
  return writeSafetensors({ metadata: { ...metadata, checksum: checksumOf({ metadata, tensors }) }, tensors });
}

/**
 * Reads the model file of any network. One that is cut off, altered, newer or of another kind gets an `InputError`.
 *
 * @example
 * readModel(bytes).network.name; // "trajnet-d"
 */
export function readModel(bytes: Uint8Array | ArrayBuffer): Model<NetworkSummary> {
  const data = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(data)) throw new InputError("A model is loaded from its file's bytes, as a Uint8Array.");
  const { metadata, read } = openSafetensors(data);
  if (metadata.format !== FORMAT) throw notAModel();
  if (Object.values(metadata).some((value) => typeof value !== "string")) throw damaged("its metadata is not text");
  if (Number(metadata.version) > VERSION) {
    throw new InputError(
      `The model file has format version ${Number(metadata.version)}, from a newer TrajNet than this one, which reads up to ${VERSION}.`,
    );
  }
  const tensors = read();
  if (metadata.checksum !== checksumOf({ metadata, tensors })) {
    throw new InputError("The model file was altered after it was saved: its checksum does not match.");
  }
  const [network, labels, preparation] = [metadata.network, metadata.labels, metadata.preparation].map(parseJson);
  return checkModel({ network, labels, preparation, tensors });
}

/** 32-bit FNV-1a over the content in a fixed order, so that it survives another safetensors writer's layout. */
function checksumOf({ metadata, tensors }: Safetensors): string {
  const names = Object.keys(tensors).sort();
  const { version, network, labels, preparation } = metadata;
  const text = JSON.stringify([
    version,
    network,
    labels,
    preparation,
    names.map((name) => [name, tensors[name].shape]),
  ]);
  const parts = [new TextEncoder().encode(text), ...names.map((name) => bytesOf(tensors[name].values))];
  return (parts.reduce(hashBytes, 0x811c9dc5 | 0) >>> 0).toString(16).padStart(8, "0");
}

function hashBytes(start: number, bytes: Uint8Array): number {
  let hash = start;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash;
}
