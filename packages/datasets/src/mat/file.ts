import { InputError } from "@trajnet/preprocess";
import { type Bytes, checkSwelling, inflate, joinBytes, unpacked } from "../read/bytes.js";
import { LIMITS } from "../read/limits.js";
import { COMPRESSED, type Decoding, damaged, elementsOf, type MatValue, readArray, tooLarge } from "./values.js";

export type { MatValue } from "./values.js";

const HEADER_BYTES = 128;
const VERSION_5 = 0x100;
const RESAVE = "In MATLAB, save it again with the option -v7.";

/** All of a stream, which may not take the file past its limit with the `used` bytes before it. */
export async function collect(bytes: Bytes, name: string, used = 0): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = used;
  for await (const part of bytes) {
    size += part.length;
    if (size > LIMITS.matBytes) throw tooLarge(name);
    parts.push(part);
  }
  return joinBytes(parts);
}

/**
 * The variables of a MAT file of version 5, which is what MATLAB's `-v6` and `-v7` and SciPy's `savemat` write.
 *
 * @example
 * const variables = await readMat(bytes, "cross.mat");
 * variables.get("class"); // { kind: "numbers", shape: [1, 1900], values }
 */
export async function readMat(bytes: Uint8Array, name = "The MAT file"): Promise<Map<string, MatValue>> {
  const decoding: Decoding = { name, isLittleEndian: isLittleEndian(bytes, name), arrays: 0, numbers: 0 };
  const variables = new Map<string, MatValue>();
  let unpackedBytes = 0;
  for (const element of elementsOf(bytes.subarray(HEADER_BYTES), decoding)) {
    let array = element;
    if (element.type === COMPRESSED) {
      const content = await collect(
        unpacked([element.bytes], name, (packed) => inflate(packed, "deflate")),
        name,
        unpackedBytes,
      );
      unpackedBytes += content.length;
      checkSwelling(name, bytes.length, unpackedBytes);
      array = elementsOf(content, decoding).next().value ?? element;
    }
    const [variable, value] = readArray(array, decoding);
    // MATLAB keeps its objects' data in a variable with no name.
    if (variable !== "") variables.set(variable, value);
  }
  return variables;
}

function isLittleEndian(bytes: Uint8Array, name: string): boolean {
  const text = String.fromCharCode(...bytes.subarray(0, HEADER_BYTES));
  // Only version 4 has a zero among its first four bytes.
  if (text.slice(0, 4).includes("\0"))
    throw new InputError(`${name} is a MAT file of version 4, which is not read. ${RESAVE}`);
  if (text.startsWith("# Created by Octave"))
    throw new InputError(`${name} is in Octave's text format. Save it again with -v7.`);
  if (text.length < HEADER_BYTES && "MATLAB".startsWith(text.slice(0, 6)))
    throw damaged({ name }, "its header is incomplete");
  const order = text.slice(126);
  if (order !== "IM" && order !== "MI") throw new InputError(`${name} is not a MAT file: it lacks the header of one.`);
  const version = new DataView(bytes.buffer, bytes.byteOffset).getUint16(124, order === "IM");
  if (version !== VERSION_5)
    throw new InputError(`${name} is a MAT file of version 7.3, which is HDF5 and is not read. ${RESAVE}`);
  return order === "IM";
}
