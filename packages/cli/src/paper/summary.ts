import { textTable } from "../terminal/table.js";
import { titleOf } from "./names.js";
import type { Results } from "./results.js";
import { accuracyTable, howScored, type Table, timingTable } from "./tables.js";

/** What was measured, for the terminal. */
export function summaryText(results: Results): string {
  const scored = results.accuracy.length > 0 ? results.dataSets : [];
  const sections = scored.map((row) => {
    const heading = `${titleOf(row.dataSet)}: accuracy of the final weights, in percent. ${howScored(row, results)}`;
    return `${heading}\n${layOut(accuracyTable(row.dataSet, results))}`;
  });
  if (results.timing.length > 0) {
    sections.push(`Seconds to classify 9,500 tracks.\n${layOut(timingTable(results))}`);
  }
  return sections.join("\n");
}

/** What belongs beside our values goes on lines of its own, below them. */
function layOut({ head, rows, wordColumns, paperName }: Table): string {
  const lines = rows.flatMap(({ cells }) => {
    const aside = (name: string, key: "optimistic" | "paper"): string[][] =>
      cells.some((cell) => cell[key]) ? [[`  ${name}`, ...cells.slice(1).map((cell) => cell[key] ?? "")]] : [];
    return [cells.map(({ text }) => text), ...aside("optimistic", "optimistic"), ...aside(paperName, "paper")];
  });
  return textTable([head, ...lines], wordColumns);
}
