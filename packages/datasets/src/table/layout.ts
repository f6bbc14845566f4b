import type { RowOptions } from "../read/options.js";
import { filledRows, filledWidth, isMissing, type TextRow } from "./cells.js";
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
const SAMPLE_ROWS = 1000;
/** A header may have a row of units or dashes under it, or be followed by rows with missing values. */
const ROWS_TO_DATA = 5;

type Row = TextRow & { readonly start: number };

function firstOf(rows: Iterable<Row>, most: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (first.push(row) === most) break;
  return first;
}

const isComment = ({ cells }: Row): boolean => /^(#|\/\/|%)/.test(cells[0]);
const isData = ({ cells }: Row): boolean => cells.filter(isNumber).length >= 2;

/** Finds the separator, the header and the first rows, below any title. It gives nothing until there is a row. */
export function findLayout(text: string, options: RowOptions): Layout | undefined {
  const separators = SEPARATORS.filter((separator) => text.includes(separator));
  const layout = (separator: string, header: readonly string[], start: number): Layout | undefined => {
    const rows = firstOf(filledRows(text, start, separator), SAMPLE_ROWS);
    const first = rows.findIndex((row) => !isComment(row) && !isLegend(row));
    if (first < 0) return undefined;
    const width = header.length || rows[first].cells.length;
    const whole = rows.slice(first).filter(({ cells }) => cells.length >= width && filledWidth(cells) <= width);
    const sample = (whole.length > 0 ? whole : rows.slice(first)).map(({ cells }) => cells.slice(0, width));
    return { separator, header, start: rows[first].start, sample };
  };

  // Most tables have their header on top, and it is then the only row that has to be split in every way.
  for (const depth of [1, MOST_TITLE_ROWS]) {
    for (const separator of separators) {
      for (const row of firstOf(filledRows(text, 0, separator), depth)) {
        if (!isHeader(row.cells, options)) continue;
        const header = row.cells
          .slice(0, filledWidth(row.cells))
          .filter((cell, i) => i > 0 || cell !== "#" || separator !== " ");
        const below = firstOf(filledRows(text, row.end, separator), ROWS_TO_DATA);
        // A title may mention x and y, but rows of numbers don't line up under it.
        if (
          below.some((next) => isData(next) && next.cells.length >= header.length - 1) ||
          (separator !== " " && depth > 1)
        ) {
          return layout(separator, header, row.end);
        }
      }
    }
  }

  // The names are unknown or absent, so go by the numbers.
  const tables = separators.map((separator) => {
    const rows = firstOf(filledRows(text, 0, separator), 2 * MOST_TITLE_ROWS);
    const data = rows.filter((row) => isData(row) && !isComment(row));
    const width = data.length > 0 ? data[data.length >> 1].cells.length : 0;
    return { separator, rows, data: data.filter(({ cells }) => cells.length === width) };
  });
  const most = Math.max(...tables.map(({ data }) => data.length));
  const table = tables.find(({ data }) => data.length > 0 && 2 * data.length >= most);
  if (table === undefined) return undefined;
  const { separator, rows, data } = table;
  const above = rows[rows.indexOf(data[0]) - 1];
  const isNames = above !== undefined && !isData(above) && filledWidth(above.cells) >= filledWidth(data[0].cells);
  // Rows of numbers above the first whole one are rows too, to be counted as skipped.
  const start = isNames ? data[0].start : (rows.find((row) => isNumber(row.cells[0])) ?? data[0]).start;
  return layout(
    separator,
    isNames ? above.cells.slice(0, filledWidth(above.cells)) : [],
    Math.min(start, data[0].start),
  );
}

function isHeader(cells: readonly string[], { columns = {} }: RowOptions): boolean {
  if (cells.length < 2) return false;
  const named = Object.values(columns).filter((choice) => !/^\d*$/.test(String(choice)));
  if (named.length > 1 && named.every((choice) => columnCalled(choice, cells) >= 0)) return true;
  const names = cells.map(bare);
  return (
    positionsNamed(names).length > 0 || (["id", "frame"] as const).every((role) => columnsNamed(role, names).length > 0)
  );
}

/** A row of units or dashes under a header: it has no digit, but is not just empty of values. */
function isLegend({ cells }: Row): boolean {
  return (
    cells.every((cell) => !/\p{N}/u.test(cell.replace(/[²³]|\^\d/g, ""))) &&
    cells.filter((cell) => !isMissing(cell)).length > 1
  );
}
