import { withoutFormulaGuard } from "../csv.js";
import { CellProblem, isMissing } from "./cells.js";
import { roughNumber } from "./numbers.js";
import type { Plan } from "./plan.js";

/** A whole number as a column of floats holds it: 1.0, 1,0 or NumPy's 1.000000000000000000e+00. */
const WHOLE_FLOAT = /^(-?\d+)[.,]0+$/;
const EXPONENT_FLOAT = /^-?\d\.\d{6,}e\+\d\d$/;
const TENSOR = /^tensor\((-?\d+)\.?\)$/;
/** What a spreadsheet saves of a number of twelve digits or more: 1.23457E+18. */
const ROUNDED = /^\d[.,]\d{1,5}E\+(1[1-9]|[2-9]\d)$/;
const UNTRACKED = /^[-−–]1([.,]0+)?$/;
const TOTAL = /^((grand |sub)?totals?|sum|mean|average|summe|gesamt|mittelwert):?$/i;

/** Whether a cell begins a spreadsheet's row of sums or means. */
export const isTotal = (cell: string): boolean => TOTAL.test(cell);

/** An id, class or label as the user means it. */
export function readWord(cell: string): string {
  if (/^\d*$/.test(cell)) return cell;
  if (cell.includes("\uFFFD")) {
    throw new CellProblem("which is not UTF-8. Name the file's encoding, as in --encoding windows-1252");
  }
  if (ROUNDED.test(cell)) {
    throw new CellProblem("which a spreadsheet has rounded. Import that column as text, and save the file again");
  }
  if (EXPONENT_FLOAT.test(cell) && Number.isSafeInteger(Number(cell))) return String(Number(cell));
  return withoutFormulaGuard(cell.replace(WHOLE_FLOAT, "$1").replace(TENSOR, "$1")).normalize();
}

/** {@link readWord}, or "" where a tracker gave no id. */
function readId(cell: string): string {
  const id = readWord(cell);
  return UNTRACKED.test(id) || isMissing(cell) || isTotal(cell) ? "" : id;
}

/** {@link readId} for a column that has bare whole numbers, where 1.000 and 1,000 are a thousand and not one. */
function readWholeId(cell: string): string {
  return readId(/^[1-9]\d{0,2}[.,]000$/.test(cell) ? cell.replace(/[.,]/, "") : cell);
}

/** How to read a table's ids. */
export function idReader({ dialect, columns, sample }: Plan): (cell: string) => string {
  if (dialect?.ids === "exact") return String;
  const read = sample.some((row) => /^\d+$/.test(row[columns.id as number])) ? readWholeId : readId;
  return dialect?.ids === "numbers" ? (cell) => (roughNumber(cell) === -1 ? "" : read(cell)) : read;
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
