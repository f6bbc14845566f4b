import type { RowOptions } from "../read/options.js";
import { CellProblem, isMissing } from "./cells.js";

export type Mark = "." | ",";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** One mark before three digits: 1,234 is a thousand times 1,234 elsewhere. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}([,' ’]\d{3})+(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([.' ’]\d{3})+(,\d*)?$/,
};

/** Undoes typography: wide digits, special spaces and minus signs, and the accountant's (5) and 5-. */
function plainly(cell: string): string {
  if (PLAIN.test(cell)) return cell;
  return cell
    .normalize("NFKC")
    .replace(/^[−–]/, "-")
    .replace(/^\(([\d.,' ]+)\)$|^([\d.,' ]+)-$/, "-$1$2");
}

function withMark(text: string, mark: Mark): number {
  const ungrouped = GROUPED[mark].test(text) ? text.replace(mark === "." ? /[,' ’]/g : /[.' ’]/g, "") : text;
  if (mark === "," && ungrouped.includes(".")) return Number.NaN;
  const plain = mark === "," ? ungrouped.replace(",", ".") : ungrouped;
  return PLAIN.test(plain) ? Number(plain) : Number.NaN;
}

/** Whether a cell is a number in any style. */
export function isNumber(cell: string): boolean {
  if (PLAIN.test(cell)) return true;
  const text = plainly(cell);
  return !Number.isNaN(withMark(text, ".")) || !Number.isNaN(withMark(text, ","));
}

/** A cell's size with either mark as the decimal one, or NaN, for telling a table's kind before its marks are known. */
export function roughNumber(cell: string): number {
  return Number(plainly(cell).replace(",", "."));
}

/** The decimal mark that a cell proves, if any. */
function markShownBy(cell: string): Mark | undefined {
  if (!cell.includes(".") && !cell.includes(",")) return undefined;
  const text = plainly(cell);
  const [point, comma] = [!Number.isNaN(withMark(text, ".")), !Number.isNaN(withMark(text, ","))];
  if (point === comma) return undefined;
  return point ? "." : ",";
}

/**
 * Each column's decimal mark, from its own cells in a sample of rows, or else from the other columns'. It stays open
 * while there is only 1,234 to go by.
 */
export function decimalMarks(
  sample: readonly (readonly string[])[],
  columns: readonly number[],
  separator: string,
  { decimal }: RowOptions,
): (Mark | undefined)[] {
  if (decimal !== undefined) return columns.map(() => (decimal === "comma" ? "," : "."));
  const cells = columns.map((column) => sample.map((row) => row[column] ?? "").filter((cell) => cell !== ""));
  const proven = cells.map((own) => markShownBy(own.find(markShownBy) ?? ""));
  const isUsed = (mark: Mark): boolean => cells.some((own) => own.some((cell) => cell.includes(mark)));
  const unproven = (): Mark | undefined => {
    // Spreadsheets turn to semicolons where commas are decimal, so only there may a point mark thousands.
    if (!isUsed(",") && separator !== ";") return ".";
    // Three fixed decimals put a mark in every cell, where thousands leave small numbers bare.
    const marked = cells.filter((own) => own.some((cell) => EITHER.test(cell)));
    const isFixed = marked.length > 0 && marked.every((own) => own.every((cell) => EITHER.test(cell)));
    if (!isFixed || separator === "," || (isUsed(",") && isUsed("."))) return undefined;
    return isUsed(",") ? "," : ".";
  };
  const common = proven.find((mark) => mark !== undefined) ?? unproven();
  return proven.map((mark) => mark ?? common);
}

/** Reads the numbers of one column. */
export class NumberColumn {
  constructor(public mark: Mark | undefined) {}

  /** The value without complaint, or NaN, for a look at a sample. */
  estimate(cell: string): number {
    return withMark(plainly(cell), markShownBy(cell) ?? this.mark ?? ".");
  }

  /** NaN where the cell has no value. */
  read(cell: string): number {
    if (this.mark === "." && PLAIN.test(cell) && Number.isFinite(Number(cell))) return Number(cell);
    if (isMissing(cell)) return Number.NaN;
    const text = plainly(cell);
    const shown = markShownBy(text);
    this.mark ??= shown;
    if (this.mark === undefined && EITHER.test(text)) {
      throw new CellProblem(
        "which may have a decimal mark or mark thousands. Say which with --decimal point or --decimal comma",
      );
    }
    const value = withMark(text, shown ?? this.mark ?? ".");
    if (Number.isFinite(value)) return value;
    const isInfinite = !Number.isNaN(value) || /^[+-]?(inf(inity)?|∞)$/i.test(text);
    throw new CellProblem(`where a ${isInfinite ? "finite " : ""}number was expected`);
  }
}
