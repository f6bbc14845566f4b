// The few messages of onnx.proto that an export needs. The numbers are that schema's field numbers and enum values.
import { BinaryWriter, WireType } from "@protobuf-ts/runtime";

/** An encoded protobuf message. */
export type Message = Uint8Array;

export type Attributes = Readonly<Record<string, number | readonly number[]>>;

/** A size, or the name of one that is only known when the graph runs. */
export type Dimension = number | string;

/** Old enough for TensorRT 7 and ONNX Runtime 1.6 to read. */
const VERSIONS = { ir: 7, operatorSet: 13 };
const ELEMENT = { float: 1, int64: 7 };
const ATTRIBUTE = { int: 2, ints: 7 };

type Value = number | string | Uint8Array;

function message(fields: Readonly<Record<number, Value | readonly Value[]>>): Message {
  const writer = new BinaryWriter();
  for (const [key, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      if (typeof value === "number") writer.tag(Number(key), WireType.Varint).int64(value);
      else if (typeof value === "string") writer.tag(Number(key), WireType.LengthDelimited).string(value);
      else writer.tag(Number(key), WireType.LengthDelimited).bytes(value);
    }
  }
  return writer.finish();
}

export function tensorMessage(name: string, shape: readonly number[], values: Float32Array | BigInt64Array): Message {
  const element = values instanceof Float32Array ? ELEMENT.float : ELEMENT.int64;
  return message({
    1: shape,
    2: element,
    8: name,
    9: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
  });
}

export function nodeMessage(
  operator: string,
  inputs: readonly string[],
  output: string,
  attributes: Attributes,
): Message {
  const encoded = Object.entries(attributes).map(([name, value]) =>
    message(
      typeof value === "number" ? { 1: name, 3: value, 20: ATTRIBUTE.int } : { 1: name, 8: value, 20: ATTRIBUTE.ints },
    ),
  );
  return message({ 1: inputs, 2: output, 3: output, 4: operator, 5: encoded });
}

/** Declares a graph's input or output, of 32-bit floats. */
export function valueMessage(name: string, shape: readonly Dimension[]): Message {
  const dimensions = shape.map((size) => message(typeof size === "number" ? { 1: size } : { 2: size }));
  return message({ 1: name, 2: message({ 1: message({ 1: ELEMENT.float, 2: message({ 1: dimensions }) }) }) });
}

export interface ModelParts {
  readonly name: string;
  readonly nodes: readonly Message[];
  readonly constants: readonly Message[];
  readonly input: Message;
  readonly output: Message;
  readonly metadata: Readonly<Record<string, string>>;
}

export function modelMessage({ name, nodes, constants, input, output, metadata }: ModelParts): Message {
  return message({
    1: VERSIONS.ir,
    2: "trajnet",
    7: message({ 1: nodes, 2: name, 5: constants, 11: input, 12: output }),
    8: message({ 1: "", 2: VERSIONS.operatorSet }),
    14: Object.entries(metadata).map(([key, value]) => message({ 1: key, 2: value })),
  });
}
