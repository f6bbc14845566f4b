import { withoutFormulaGuard } from "../csv.js";
import { CellProblem, isMissing } from "./cells.js";

/** A whole number as a column of floats holds it: 1.0, 1,0 or NumPy's 1.000000000000000000e+00. */
const WHOLE_FLOAT = /^(-?\d+)[.,]0+$/;
const EXPONENT_FLOAT = /^-?\d\.\d{6,}e\+\d\d$/;
const TENSOR = /^tensor\((-?\d+)\.?\)$/;

/** Whether a cell begins a spreadsheet's row of sums. */
export const isTotal = (cell: string): boolean => /^((grand |sub)?totals?|summe|gesamt):?$/i.test(cell);

/** An id, class or label as the user means it. */
export function readWord(cell: string): string {
  if (/^\d*$/.test(cell)) return cell;
  if (cell.includes("\uFFFD")) {
    throw new CellProblem("which is not UTF-8. Name the file's encoding, as in --encoding windows-1252");
  }
  if (EXPONENT_FLOAT.test(cell) && Number.isSafeInteger(Number(cell))) return String(Number(cell));
  return withoutFormulaGuard(cell.replace(WHOLE_FLOAT, "$1").replace(TENSOR, "$1")).normalize();
}

/** {@link readWord}, or "" where a tracker gave no id. */
export function readId(cell: string): string {
  const id = readWord(cell);
  return id === "-1" || isMissing(cell) || isTotal(cell) ? "" : id;
}

/** {@link readId} for a column that has bare whole numbers, where 1.000 and 1,000 are a thousand and not one. */
export function readWholeId(cell: string): string {
  return readId(/^[1-9]\d{0,2}[.,]000$/.test(cell) ? cell.replace(/[.,]/, "") : cell);
}

/** {@link readWord}, or "" for no value. "None" and "NA" are possible labels, so only a number's spellings count. */
export function readLabel(cell: string): string {
  return /^(nan|null|<na>|#n\/a)$/i.test(cell) ? "" : readWord(cell);
}

/** A copy that does not keep the text it was cut from in memory. */
export function detached(text: string): string {
  // V8 copies shorter slices anyway.
  return text.length < 13 ? text : JSON.parse(JSON.stringify(text));
}
