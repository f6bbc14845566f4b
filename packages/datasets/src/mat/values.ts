import { InputError } from "@trajnet/preprocess";
import { checkNesting, LIMITS } from "../read/limits.js";
import { utf8 } from "../read/lines.js";

/** A MATLAB value. `shape` is its size, and its elements go column by column, as in MATLAB. */
export type MatValue = { readonly shape: readonly number[] } & (
  | { readonly kind: "numbers"; readonly values: Float64Array; readonly imaginary?: Float64Array }
  | { readonly kind: "text"; readonly rows: readonly string[] }
  | { readonly kind: "cells"; readonly cells: readonly MatValue[] }
  | { readonly kind: "structs"; readonly structs: readonly ReadonlyMap<string, MatValue>[] }
  /** A sparse matrix, a function, or an object such as a table or a string. */
  | { readonly kind: "other" }
);

/** A piece of the file: a tag that gives a type and a size, and then that many bytes. */
export interface Element {
  readonly type: number;
  readonly bytes: Uint8Array;
}

/** What all of one file's elements share. */
export interface Decoding {
  readonly name: string;
  readonly isLittleEndian: boolean;
  /** Spent so far, of what the limits allow. */
  arrays: number;
  numbers: number;
}

const MATRIX = 14;
export const COMPRESSED = 15;
const [UTF_8, CELL_CLASS, STRUCT_CLASS, TEXT_CLASS, FIRST_NUMBER_CLASS, LAST_NUMBER_CLASS, OPAQUE_CLASS] = [
  16, 1, 2, 4, 6, 15, 17,
];
const COMPLEX_FLAG = 0x800;
const MOST_DIMENSIONS = 64;

type Getter = (view: DataView, at: number, isLittleEndian: boolean) => number;

/** Each type of number: its size in bytes, and how to read one. */
const NUMBER_TYPES: Record<number, readonly [number, Getter] | undefined> = {
  1: [1, (view, at) => view.getInt8(at)],
  2: [1, (view, at) => view.getUint8(at)],
  3: [2, (view, at, little) => view.getInt16(at, little)],
  4: [2, (view, at, little) => view.getUint16(at, little)],
  5: [4, (view, at, little) => view.getInt32(at, little)],
  6: [4, (view, at, little) => view.getUint32(at, little)],
  7: [4, (view, at, little) => view.getFloat32(at, little)],
  9: [8, (view, at, little) => view.getFloat64(at, little)],
  12: [8, (view, at, little) => Number(view.getBigInt64(at, little))],
  13: [8, (view, at, little) => Number(view.getBigUint64(at, little))],
  17: [2, (view, at, little) => view.getUint16(at, little)],
  18: [4, (view, at, little) => view.getUint32(at, little)],
};

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function damaged({ name }: Pick<Decoding, "name">, what: string): InputError {
  return new InputError(`${name} is cut off or damaged: ${what}.`);
}

export function tooLarge(name: string): InputError {
  return new InputError(`${name} holds more than ${LIMITS.matBytes / 2 ** 20} MB, which is the limit for a MAT file.`);
}

/** The elements that follow one another in `bytes`. */
export function* elementsOf(bytes: Uint8Array, decoding: Decoding): Generator<Element, undefined> {
  const view = viewOf(bytes);
  for (let at = 0; at < bytes.length;) {
    if (at + 8 > bytes.length) throw damaged(decoding, "it ends in the middle of a tag");
    const first = view.getUint32(at, decoding.isLittleEndian);
    // Up to four bytes may share the tag with their type and size.
    const isSmall = first >>> 16 !== 0;
    const type = first & 0xffff;
    const [start, size] = isSmall ? [at + 4, first >>> 16] : [at + 8, view.getUint32(at + 4, decoding.isLittleEndian)];
    const room = isSmall ? 4 : bytes.length - start;
    if (size > room) throw damaged(decoding, `an element needs ${size} bytes, and has ${room}`);
    yield { type, bytes: bytes.subarray(start, start + size) };
    at = isSmall ? at + 8 : start + (type === COMPRESSED ? size : 8 * Math.ceil(size / 8));
  }
}

function numbersOf({ type, bytes }: Element, decoding: Decoding, expected?: number): Float64Array {
  const [size, get] = NUMBER_TYPES[type] ?? [];
  if (size === undefined || get === undefined) throw damaged(decoding, `${type} is not a type of number`);
  const count = bytes.length / size;
  if (expected === undefined ? !Number.isInteger(count) || count > MOST_DIMENSIONS : count !== expected) {
    throw damaged(
      decoding,
      `an array holds ${count} values${expected === undefined ? "" : `, where its shape needs ${expected}`}`,
    );
  }
  decoding.numbers += count;
  if (Float64Array.BYTES_PER_ELEMENT * decoding.numbers > LIMITS.matBytes) throw tooLarge(decoding.name);
  const [values, view] = [new Float64Array(count), viewOf(bytes)];
  for (let i = 0; i < count; i++) values[i] = get(view, i * size, decoding.isLittleEndian);
  return values;
}

/** Reads a matrix element as a name and a value. Every size is checked against the bytes before anything is allocated. */
export function readArray({ type, bytes }: Element, decoding: Decoding, depth = 0): [string, MatValue] {
  if (type !== MATRIX) throw damaged(decoding, `an element has the type ${type}, where an array was expected`);
  checkNesting(decoding.name, depth);
  const spend = (arrays: number): void => {
    decoding.arrays += arrays;
    if (decoding.arrays <= LIMITS.matArrays) return;
    throw new InputError(
      `${decoding.name} declares more than ${LIMITS.matArrays.toLocaleString("en")} cells and fields, which is the limit.`,
    );
  };
  if (bytes.length === 0) return ["", { kind: "numbers", shape: [0, 0], values: new Float64Array() }];

  const elements = elementsOf(bytes, decoding);
  const next = (): Element => {
    const { value } = elements.next();
    if (value === undefined) throw damaged(decoding, "an array ends early");
    return value;
  };
  const [flags] = numbersOf(next(), decoding, 2);
  const kind = flags & 0xff;
  if (kind === OPAQUE_CLASS) return [utf8.decode(next().bytes), { kind: "other", shape: [] }];
  const shape = [...numbersOf(next(), decoding)];
  const name = utf8.decode(next().bytes);
  if (shape.length < 2 || !shape.every((size) => Number.isInteger(size) && size >= 0)) {
    throw damaged(decoding, `an array has the shape ${shape.join("×")}`);
  }
  const count = shape.includes(0) ? 0 : shape.reduce((product, size) => product * size);
  const child = (): MatValue => readArray(next(), decoding, depth + 1)[1];

  if (kind === CELL_CLASS) {
    spend(count);
    return [name, { kind: "cells", shape, cells: Array.from({ length: count }, child) }];
  }
  if (kind === STRUCT_CLASS) {
    const [nameBytes] = numbersOf(next(), decoding, 1);
    const names = next().bytes;
    const fieldCount = names.length === 0 ? 0 : names.length / nameBytes;
    if (!Number.isInteger(fieldCount) || fieldCount < 0 || (fieldCount > 0 && nameBytes < 1))
      throw damaged(decoding, "a struct's names don't fit");
    spend((count + 1) * (fieldCount + 1));
    const fields = Array.from(
      { length: fieldCount },
      (_, i) => utf8.decode(names.subarray(i * nameBytes, (i + 1) * nameBytes)).split("\0")[0],
    );
    const structs = Array.from({ length: count }, () => new Map(fields.map((field) => [field, child()])));
    return [name, { kind: "structs", shape, structs }];
  }
  if (kind === TEXT_CLASS) {
    const rowCount = count === 0 ? 0 : shape[0];
    spend(rowCount);
    return [name, { kind: "text", shape, rows: count === 0 ? [] : textRows(next(), count, rowCount, decoding) }];
  }
  if (kind < FIRST_NUMBER_CLASS || kind > LAST_NUMBER_CLASS) return [name, { kind: "other", shape }];
  const values = numbersOf(next(), decoding, count);
  return [
    name,
    { kind: "numbers", shape, values, ...(flags & COMPLEX_FLAG && { imaginary: numbersOf(next(), decoding, count) }) },
  ];
}

function textRows(element: Element, count: number, rowCount: number, decoding: Decoding): string[] {
  const letters =
    element.type === UTF_8
      ? [...utf8.decode(element.bytes)]
      : Array.from(numbersOf(element, decoding, count), (code) => String.fromCharCode(code));
  const rows = Array<string>(rowCount).fill("");
  letters.forEach((letter, i) => {
    rows[i % rowCount] += letter;
  });
  return rows;
}
