import type { RowOptions } from "../read/options.js";
import type { Reading } from "../read/reading.js";
import { filledRows, filledWidth, type TextRow } from "./cells.js";
import { columnCalled, type TableHead } from "./columns.js";
import { bare, columnsNamed, positionsNamed } from "./names.js";
import { isNumber } from "./numbers.js";

/** Where a table is in its text. */
export interface Layout extends TableHead {
  readonly separator: string;
  /** Where its first row starts. */
  readonly start: number;
}

/** Rarer marks come first, as a table with semicolons may have a comma in every number. */
export const SEPARATORS = ["\t", ";", "|", ",", " "];
export const MOST_TITLE_ROWS = 100;
/** A sample costs a small file more than reading it, so it is only large where the order of day and month is open. */
const SAMPLE_ROWS = { usual: 200, withOpenDates: 5000 };
/** A header may have a row of units or dashes under it, or be followed by rows with missing values. */
const ROWS_TO_DATA = 5;

type Row = TextRow & { readonly start: number };

function firstOf(rows: Iterable<Row>, most: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (first.push(row) === most) break;
  return first;
}

const isComment = ({ cells }: Row): boolean => /^(#|\/\/|%)/.test(cells[0]);
const isData = ({ cells }: Row): boolean => cells.findIndex(isNumber) !== cells.findLastIndex(isNumber);

type Top = Omit<Layout, "sample">;

/**
 * Finds the separator, the header and the first rows, below any title. It gives nothing until there is a row to go by,
 * and on a live feed, where more will come, that must be a whole row of numbers.
 */
export function findLayout(text: string, { options, onSkip }: Reading): Layout | undefined {
  const separators = SEPARATORS.filter((separator) => text.includes(separator));
  const top = topByNames(text, separators, options) ?? topByNumbers(text, separators);
  if (top === undefined) return undefined;
  const hasOpenDates = /(?<![\d-])\d\d?[-/]\d\d?[-/]\d/.test(text.slice(top.start, top.start + 1000));
  const rows = firstOf(
    filledRows(text, top.start, top.separator),
    SAMPLE_ROWS[hasOpenDates ? "withOpenDates" : "usual"],
  );
  const data = rows.filter(isData);
  const usualWidth = data[data.length >> 1]?.cells.length ?? 0;
  // A last column may have values but no name.
  const header = top.header.slice(0, Math.max(filledWidth(top.header), usualWidth));
  const width = header.length || usualWidth;
  const whole = data.filter(({ cells }) => cells.length >= width && filledWidth(cells) <= width);
  const sample = (whole.length > 0 || onSkip ? whole : rows).map(({ cells }) => cells.slice(0, width));
  if (sample.length === 0) return undefined;
  const units = isData(rows[0]) ? [] : rows[0].cells.map((cell) => /^[[(]?(ms|[uµ]s|ns|min)[\])]?$/.exec(cell)?.[1]);
  return { ...top, header: header.map((name, i) => (units[i] ? `${name} (${units[i]})` : name)), sample };
}

function topByNames(text: string, separators: readonly string[], options: RowOptions): Top | undefined {
  // Most tables have their header on top, and it is then the only row that has to be split in every way.
  for (const depth of [1, MOST_TITLE_ROWS]) {
    for (const separator of separators) {
      // Any sentence splits at its spaces, so they are the last resort.
      if (separator === " " && depth === 1) continue;
      let seen = 0;
      for (const { cells, end } of filledRows(text, 0, separator)) {
        if (++seen > depth) break;
        if (!isHeader(cells, options)) continue;
        // NumPy puts "# " before a header.
        const header = separator === " " && cells[0] === "#" ? cells.slice(1) : cells;
        // A title may mention x and y, but rows of numbers don't line up under it.
        const below = firstOf(filledRows(text, end, separator), ROWS_TO_DATA);
        const linesUp = below.some((row) => isData(row) && row.cells.length >= filledWidth(header) - 1);
        if (linesUp || (separator !== " " && depth > 1)) return { separator, header, start: end };
      }
    }
  }
  return undefined;
}

function isHeader(cells: readonly string[], { columns = {} }: RowOptions): boolean {
  if (cells.length < 2) return false;
  const named = Object.values(columns).filter((choice) => !/^\d*$/.test(String(choice)));
  if (named.length > 1 && named.every((choice) => columnCalled(choice, cells) >= 0)) return true;
  const names = cells.map(bare);
  const has = (role: "id" | "frame"): boolean => columnsNamed(role, names).length > 0;
  return positionsNamed(names).length > 0 || (has("id") && has("frame"));
}

/** For a table whose names are unknown or absent. */
function topByNumbers(text: string, separators: readonly string[]): Top | undefined {
  const tables = separators.map((separator) => {
    const rows = firstOf(filledRows(text, 0, separator), 2 * MOST_TITLE_ROWS);
    const data = rows.filter((row) => isData(row) && !isComment(row));
    const usualWidth = data[data.length >> 1]?.cells.length;
    return { separator, rows, data: data.filter(({ cells }) => cells.length === usualWidth) };
  });
  const most = Math.max(...tables.map(({ data }) => data.length));
  const table = tables.find(({ data }) => data.length > 0 && 2 * data.length >= most);
  if (table === undefined) return undefined;
  const { separator, rows, data } = table;
  const before = rows.slice(0, rows.indexOf(data[0]));
  const names = before.findLast(
    ({ cells }) => filledWidth(cells) >= filledWidth(data[0].cells) && !cells.some(isNumber),
  );
  if (names) return { separator, header: names.cells, start: names.end };
  // Broken rows above the first whole one are rows too, to be counted as skipped.
  return { separator, header: [], start: (before.find(({ cells }) => isNumber(cells[0])) ?? data[0]).start };
}
