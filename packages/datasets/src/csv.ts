/** A cell to write. Null, undefined and NaN are left empty. */
export type CsvCell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run, behind any apostrophes of its own. */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]|^'*[\t\r]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

export function csvCell(cell: CsvCell): string {
  if (typeof cell !== "string") return cell === null || cell === undefined || Number.isNaN(cell) ? "" : String(cell);
  const text = FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Takes off the apostrophe that {@link csvCell} puts before a formula. */
export function withoutFormulaGuard(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

/** One line of CSV, with its line end. */
export function csvLine(cells: readonly CsvCell[]): string {
  return `${cells.map(csvCell).join(",")}\n`;
}

/**
 * Rows as CSV, with the header as the first row. Text that starts like a formula gets an apostrophe, so that a
 * spreadsheet keeps it as text; our readers take that off again.
 *
 * @example
 * toCsv([["id", "label"], ["7", "=1+1"]]); // "id,label\n7,'=1+1\n"
 */
export function toCsv(rows: Iterable<readonly CsvCell[]>): string {
  return Array.from(rows, csvLine).join("");
}

/**
 * {@link toCsv} for a file: text beyond ASCII gets the byte order mark without which Excel garbles it.
 *
 * @example
 * toCsvFile([["id", "label"], ["7", "Süd"]]);
 */
export function toCsvFile(rows: Iterable<readonly CsvCell[]>): string {
  const text = toCsv(rows);
  return /[\u0080-\uffff]/.test(text) ? `\uFEFF${text}` : text;
}
