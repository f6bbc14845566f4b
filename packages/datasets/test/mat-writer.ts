import { deflateSync } from "node:zlib";

function element(type, bytes, padded = true) {
  const tag = Buffer.from(Uint32Array.of(type, bytes.length).buffer);
  return Buffer.concat([tag, bytes, Buffer.alloc(padded ? -bytes.length & 7 : 0)]);
}

const integers = (type, values) => element(type, Buffer.from(Int32Array.from(values).buffer));

/** An array of a MATLAB class. It is given its name when it becomes a variable. */
export const array =
  (matlabClass, shape, parts) =>
  (name = "") =>
    element(
      14,
      Buffer.concat([integers(6, [matlabClass, 0]), integers(5, shape), element(1, Buffer.from(name)), ...parts]),
    );

/** Values go column by column. */
export const doubles = (shape, values) => array(6, shape, [element(9, Buffer.from(Float64Array.from(values).buffer))]);

export const matrix = (rows) =>
  doubles(
    [rows.length, rows[0].length],
    rows[0].flatMap((_, column) => rows.map((row) => row[column])),
  );

export const text = (string) => array(4, [1, string.length], [element(4, Buffer.from(string, "utf16le"))]);

export const cells = (items) =>
  array(
    1,
    [items.length, 1],
    items.map((item) => item()),
  );

export function structs(items) {
  const fields = Object.keys(items[0]);
  const names = Buffer.from(fields.map((field) => field.padEnd(32, "\0")).join(""));
  const values = items.flatMap((item) => fields.map((field) => item[field]()));
  return array(2, [1, items.length], [integers(5, [32]), element(1, names), ...values]);
}

/** A little-endian MAT file of version 5. */
export function matFile(variables, { compressed = false } = {}) {
  const header = Buffer.from(`${"MATLAB 5.0 MAT-file".padEnd(124)}\0\x01IM`, "latin1");
  const arrays = Object.entries(variables).map(([name, value]) => value(name));
  return Buffer.concat([
    header,
    ...arrays.map((bytes) => (compressed ? element(15, deflateSync(bytes), false) : bytes)),
  ]);
}
