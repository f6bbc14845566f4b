import { InputError } from "@trajnet/preprocess";

const MEGABYTE = 2 ** 20;

/** Input past one of these is refused. Each is far above anything real; docs/file-formats.md lists them. */
export const LIMITS = {
  lineBytes: MEGABYTE,
  /** One element of a JSON or XML file, such as a GeoJSON feature. */
  elementBytes: 64 * MEGABYTE,
  nesting: 32,
  trackPoints: 10_000_000,
  /** Rows that are held in memory together. */
  heldRows: 100_000_000,
  /** Real track files shrink 3 to 30 times. The ratio applies beyond `freelyUnpackedBytes`. */
  unpackingRatio: 200,
  freelyUnpackedBytes: 32 * MEGABYTE,
  matBytes: 1024 * MEGABYTE,
  /** Arrays in a MAT file, counting each cell and field. */
  matArrays: 2_000_000,
} as const;

export function checkNesting(name: string, depth: number): void {
  if (depth > LIMITS.nesting)
    throw new InputError(`${name} is nested more than ${LIMITS.nesting} deep, which is the limit.`);
}

export function checkElement(name: string, bytes: number): void {
  if (bytes > LIMITS.elementBytes) {
    throw new InputError(
      `${name} has an element of more than ${LIMITS.elementBytes / MEGABYTE} MB, which is the limit.`,
    );
  }
}

export function checkHeld(rows: number): void {
  if (rows > LIMITS.heldRows) {
    throw new InputError(
      `The input has more than ${LIMITS.heldRows.toLocaleString("en")} rows, which is the limit for holding it in memory.`,
    );
  }
}
