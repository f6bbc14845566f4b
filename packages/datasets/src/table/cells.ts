import { LIMITS } from "../read/limits.js";
import { CARRIAGE_RETURN, LINE_FEED } from "../read/lines.js";

/** One row of a table's text. */
export interface TextRow {
  /** Without their quotes and the spaces around them. */
  readonly cells: string[];
  /** Where the next row starts. */
  readonly end: number;
  /** More than 1 if a quoted cell holds line ends. */
  readonly lines: number;
}

/**
 * What a quote left open at the end of a line means: the cell goes on, maybe in text `toCome`, or only within the text
 * that is `complete`; or, on a live feed, it is a `mistake`.
 */
export type OpenQuote = "toCome" | "complete" | "mistake";

const UNQUOTED_LINE = /([^"\r\n]*)(?:\r\n?|\n)/y;
const [TAB, SPACE, QUOTE] = [9, 32, 34];

/** Splits the row at `start`, or gives nothing if it goes on in text to come. A space separator means any run of blanks. */
export function splitRow(text: string, start: number, separator: string, openQuote: OpenQuote): TextRow | undefined {
  UNQUOTED_LINE.lastIndex = start;
  const [whole, line] = (separator !== " " && UNQUOTED_LINE.exec(text)) || [];
  if (whole === undefined) return splitByLetter(text, start, separator, openQuote);
  const cells = line.split(separator);
  return { cells: /\s/.test(line) ? cells.map((cell) => cell.trim()) : cells, end: start + whole.length, lines: 1 };
}

function splitByLetter(text: string, start: number, separator: string, openQuote: OpenQuote): TextRow | undefined {
  const mark = separator.charCodeAt(0);
  const endsLine = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code === LINE_FEED || code === CARRIAGE_RETURN || at >= text.length;
  };
  const endsCell = (at: number): boolean =>
    text.charCodeAt(at) === mark || endsLine(at) || (mark === SPACE && text.charCodeAt(at) === TAB);
  const afterBlanks = (from: number): number => {
    let at = from;
    while (text.charCodeAt(at) === SPACE || (text.charCodeAt(at) === TAB && mark !== TAB)) at++;
    return at;
  };

  const cells: string[] = [];
  let [at, lines] = [start, 1];
  for (;;) {
    const from = afterBlanks(at);
    at = from;
    if (text.charCodeAt(from) === QUOTE) {
      const close = closingQuote(text, from);
      if (close < 0 && openQuote === "toCome" && text.length - from < LIMITS.lineBytes) return undefined;
      const inside = text.slice(from + 1, Math.max(close, from + 1));
      const lineEnds = inside.match(/\r\n?|\n/g)?.length ?? 0;
      const after = mark === SPACE ? close + 1 : afterBlanks(close + 1);
      // A quote that is not closed at the end of a cell is an ordinary character, and swallows no rows.
      if (close >= 0 && endsCell(after) && (lineEnds === 0 || openQuote !== "mistake")) {
        cells.push(inside.replaceAll('""', '"').trim());
        [at, lines] = [after, lines + lineEnds];
      }
    }
    if (at === from) {
      while (!endsCell(at)) at++;
      if (at > from || mark !== SPACE) cells.push(text.slice(from, at).trim());
    }
    if (endsLine(at)) return { cells, end: at + (text.startsWith("\r\n", at) ? 2 : 1), lines };
    at++;
  }
}

function closingQuote(text: string, open: number): number {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text.charCodeAt(close + 1) === QUOTE) close = text.indexOf('"', close + 2);
  return close;
}

/** The rows that are not empty, from `start`. */
export function* filledRows(text: string, start: number, separator: string): Generator<TextRow & { start: number }> {
  for (let at = start; at < text.length;) {
    const row = splitRow(text, at, separator, "complete") as TextRow;
    if (filledWidth(row.cells) > 0) yield { cells: row.cells, end: row.end, lines: row.lines, start: at };
    at = row.end;
  }
}

/** The number of cells up to the last that is not empty. */
export function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

const MISSING = /^(|-?nan|na|n\/a|<na>|nat|null|none|nil|undefined|\\n|--|[-–—?.]|#[a-z/0]+[!?]|#n\/a|#nv)$/i;

/** Whether a cell is empty, or holds one of the ways in which programs write "no value". */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** A cell that cannot be read. Its message completes `column "x" holds "twelve", …`; the caller knows the place. */
export class CellProblem extends Error {}
