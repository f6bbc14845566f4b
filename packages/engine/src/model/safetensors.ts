// The safetensors layout: the header's length as 8 little-endian bytes, the JSON header, then the tensors end to end.
import { InputError } from "@trajnet/preprocess";
import { sizeOf, type Tensor, type Tensors } from "../weights.js";

export interface Safetensors {
  readonly metadata: Readonly<Record<string, string>>;
  readonly tensors: Tensors;
}

interface Entry {
  readonly dtype: string;
  readonly shape: number[];
  readonly data_offsets: [number, number];
}

const OPEN_BRACE = 0x7b;

export const notAModel = (): InputError => new InputError("This is not a TrajNet model file.");
export const damaged = (cause: string): InputError => new InputError(`The model file is damaged: ${cause}.`);

export const bytesOf = ({ buffer, byteOffset, byteLength }: Float32Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function writeSafetensors({ metadata, tensors }: Safetensors): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let size = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    header[name] = { dtype: "F32", shape, data_offsets: [size, size + values.byteLength] };
    size += values.byteLength;
  }
  const text = new TextEncoder().encode(JSON.stringify(header));
  let at = 8 + Math.ceil(text.length / 8) * 8;
  const bytes = new Uint8Array(at + size).fill(0x20, 8, at);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(at - 8), true);
  bytes.set(text, 8);
  for (const { values } of Object.values(tensors)) {
    bytes.set(bytesOf(values), at);
    at += values.byteLength;
  }
  return bytes;
}

/** Reads the header alone, so that the caller can refuse another kind or version of file before its tensors are read. */
export function openSafetensors(bytes: Uint8Array): { metadata: Safetensors["metadata"]; read(): Tensors } {
  if (bytes.length === 0) throw new InputError("The model file is empty.");
  if (bytes.length <= 8) throw cutOff(bytes, 9);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes[8] !== OPEN_BRACE || view.getUint32(4) !== 0) throw notAModel();
  const start = 8 + view.getUint32(0, true);
  if (start > bytes.length) throw cutOff(bytes, start);
  const { __metadata__: metadata, ...entries } = parseJson(new TextDecoder().decode(bytes.subarray(8, start)));
  return { metadata: metadata ?? {}, read: () => readTensors(bytes, start, entries) };
}

export function parseJson(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged("its header is not valid JSON");
  }
}

function readTensors(bytes: Uint8Array, start: number, entries: Record<string, Entry>): Tensors {
  const named = Object.entries(entries);
  for (const [name, entry] of named) {
    if (!isEntry(entry)) throw damaged(`the entry for ${JSON.stringify(name)} does not describe a 32-bit tensor`);
  }
  // Tensors must tile the data exactly, which also bounds the memory that a file can ask for.
  named.sort(([, a], [, b]) => a.data_offsets[0] - b.data_offsets[0] || a.data_offsets[1] - b.data_offsets[1]);
  let end = start;
  for (const [name, { data_offsets }] of named) {
    if (start + data_offsets[0] !== end) throw damaged(`${JSON.stringify(name)} does not follow the tensor before it`);
    end = start + data_offsets[1];
  }
  if (end > bytes.length) throw cutOff(bytes, end);
  if (end < bytes.length) throw damaged(`it has ${bytes.length} bytes, where ${end} were expected`);
  const tensors = named.map(([name, { shape, data_offsets }]): [string, Tensor] => {
    const values = new Float32Array(sizeOf(shape));
    bytesOf(values).set(bytes.subarray(start + data_offsets[0], start + data_offsets[1]));
    return [name, { shape, values }];
  });
  return Object.fromEntries(tensors);
}

function isEntry(entry: Entry | null): boolean {
  const sizes = (list: unknown): boolean => Array.isArray(list) && list.every((n) => Number.isSafeInteger(n) && n >= 0);
  if (entry?.dtype !== "F32" || !sizes(entry.shape) || !sizes(entry.data_offsets)) return false;
  return entry.data_offsets[1] - entry.data_offsets[0] === 4 * sizeOf(entry.shape);
}

function cutOff(bytes: Uint8Array, expected: number): InputError {
  return new InputError(`The model file is cut off: it has ${bytes.length} bytes, where ${expected} were expected.`);
}
