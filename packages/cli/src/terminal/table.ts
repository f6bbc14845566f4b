/** Lays cells out in columns for a terminal: the first `leftColumns` flush left, and the rest flush right. */
export function textTable(rows: readonly (readonly (string | number)[])[], leftColumns = 1): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0].map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column < leftColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

/** Text from a file must not move the cursor or break the row. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");
