import { type Detections, InputError } from "@trajnet/preprocess";
import { LIMITS } from "../read/limits.js";
import type { LineParser } from "../read/lines.js";
import { type Reading, refuse } from "../read/reading.js";
import { filledWidth, type OpenQuote, splitRow } from "./cells.js";
import { findLayout, MOST_TITLE_ROWS } from "./layout.js";
import { isNumber } from "./numbers.js";
import { planTable } from "./plan.js";
import { Rows } from "./rows.js";
import { Scanner } from "./scanner.js";
import { isTotal } from "./words.js";

const countLines = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

/** The one reader of tables, whether they are in a file or arrive a row at a time. */
export class TableParser implements LineParser {
  private table?: { rows: Rows; scanner: Scanner; separator: string };
  private waiting = "";
  private linesDropped = 0;

  constructor(private readonly reading: Reading) {}

  push(text: string): Detections[] {
    return this.read(text, this.reading.onSkip ? "mistake" : "toCome");
  }

  end(): Detections[] {
    const batches = this.read("", "complete");
    if (this.table === undefined && this.reading.onSkip === undefined && countLines(this.waiting.trim()) > 0) {
      throw this.notATable();
    }
    return batches;
  }

  private read(more: string, openQuote: OpenQuote): Detections[] {
    let text = this.waiting === "" ? more : this.waiting + more;
    if (!text.endsWith("\n") && !text.endsWith("\r")) {
      if (text === "") return [];
      text += "\n";
    }
    let at = this.table ? 0 : this.open(text);
    if (this.table === undefined) return [];
    const { rows, scanner, separator } = this.table;
    for (at = scanner.scan(text, at); at < text.length; at = scanner.scan(text, at)) {
      const row = splitRow(text, at, separator, openQuote);
      if (row === undefined) break;
      readUnusualRow(rows, row.cells, scanner.line);
      scanner.line += row.lines;
      at = row.end;
    }
    this.waiting = text.slice(at);
    return rows.take();
  }

  /** Sets the table up if the text shows its layout, and returns where its rows start. */
  private open(text: string): number {
    const { reading } = this;
    const layout = findLayout(text, reading);
    this.waiting = "";
    if (layout === undefined) {
      const lines = countLines(text.trim());
      if (lines <= MOST_TITLE_ROWS && text.length <= LIMITS.lineBytes) this.waiting = text;
      else if (reading.onSkip === undefined) throw this.notATable();
      else this.drop(text, "this and the lines before it are not rows of a table");
      return 0;
    }
    const { separator, start } = layout;
    const rows = new Rows(planTable(layout, reading), reading, separator);
    const scanner = new Scanner(rows, separator.charCodeAt(0), reading.facts.singleTrack ? 16 : undefined);
    scanner.line += this.linesDropped + countLines(text.slice(0, start));
    reading.facts.isTable = true;
    this.table = { rows, scanner, separator };
    return start;
  }

  private drop(text: string, problem: string): void {
    this.linesDropped += countLines(text);
    refuse(this.reading, `line ${this.linesDropped}`, problem);
  }

  private notATable(): InputError {
    return new InputError(`${this.reading.name} has no rows of numbers, so it is not a table of tracks.`);
  }
}

function readUnusualRow(rows: Rows, cells: readonly string[], line: number): void {
  const { header, width, columns } = rows.plan;
  const filled = filledWidth(cells);
  const hasNumbers = cells.some(isNumber);
  const isComment =
    cells[0]?.startsWith("#") &&
    !(rows.numberFields.every(({ column }) => column > 0) && cells.length >= width && hasNumbers);
  if (isComment || cells.every((cell) => /^[-=_*]*$/.test(cell))) return;
  const isHeader = header.length > 0 && header.every((name, i) => name === cells[i]?.replace("\uFEFF", ""));
  if (isHeader) rows.skip("the header again", line);
  else if (cells.length < width) rows.skip("too few cells", line);
  else if (filled > width) rows.skip("too many cells", line);
  else if (!hasNumbers) rows.skip("no numbers", line);
  else if (isTotal(cells.find((cell) => cell !== "") as string) && columns.label !== 0) rows.skip("a total", line);
  else rows.add(cells, line);
}
