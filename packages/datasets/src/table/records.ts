import { type Detections, InputError, isInputError } from "@trajnet/preprocess";
import type { Reading } from "../read/reading.js";
import { quoted } from "./cells.js";
import type { Dialect } from "./dialects.js";
import { planTable } from "./plan.js";
import { type Cell, Rows, refuse } from "./rows.js";
import type { LineParser } from "./table.js";

/** A row as an object, whose keys are its columns' names. */
export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const SAMPLE_RECORDS = 1000;
/** More keys than this are data, not the names of columns. */
const MOST_KEYS = 1000;

function toCell(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.trim();
  return value === undefined || value === null ? "" : typeof value === "object" ? "[…]" : String(value);
}

/** Reads objects as the rows of a table, for every format that names each value. */
export class Records {
  private rows?: Rows;
  private readonly keys = new Set<string>();
  private waiting: [Fields, number][] = [];
  private done: Detections[] = [];
  private used: number[] = [];
  private readonly cells: Cell[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly format: Dialect | string,
    private readonly unit = "line",
  ) {}

  add(record: Fields, place: number): void {
    // Programs leave out a key that has no value, so a column may first show itself late.
    for (const key in record) {
      if (this.keys.has(key) || this.keys.size >= MOST_KEYS) continue;
      this.keys.add(key);
      this.done.push(...(this.rows?.take() ?? []));
      this.rows = undefined;
    }
    if (this.rows === undefined) {
      if (this.waiting.push([record, place]) === SAMPLE_RECORDS) this.plan();
      return;
    }
    const { header } = this.rows.plan;
    for (const column of this.used) this.cells[column] = toCell(record[header[column]]);
    this.rows.add(this.cells, place);
  }

  /** The rows so far. The first ones are held back as a sample, unless they are wanted `now`. */
  take(now: boolean): Detections[] {
    if (now && this.waiting.length > 0) this.plan();
    const batches = [...this.done, ...(this.rows?.take() ?? [])];
    this.done = [];
    return batches;
  }

  private plan(): void {
    const { waiting, reading } = this;
    this.waiting = [];
    const header = [...this.keys];
    const sample = waiting.map(([record]) => header.map((key) => String(toCell(record[key]))));
    try {
      this.rows = new Rows(planTable({ header, sample }, reading, this.format), reading, ",", this.unit);
    } catch (error) {
      if (!isInputError(error) || reading.onSkip === undefined) throw error;
      // On a feed these may be a greeting or a heartbeat, with real rows to follow.
      this.keys.clear();
      for (const [, place] of waiting)
        refuse(reading, `${this.unit} ${place}`, error.message.replace(reading.name, "it").slice(0, -1));
      return;
    }
    this.used = Object.values(this.rows.plan.columns);
    for (const [record, place] of waiting) this.add(record, place);
  }
}

/** A record, an array of them, or a frame that holds an array of them beside the fields that they share. */
export function addJson(records: Records, value: unknown, place: number): boolean {
  if (Array.isArray(value)) return value.every((item) => isFields(item) && addJson(records, item, place));
  if (!isFields(value)) return false;
  for (const key in value) {
    const items = value[key];
    const isList =
      Array.isArray(items) &&
      (items.length > 0 ? items.every(isFields) : /^(detections|objects|tracks|rows)$/.test(key));
    if (!isList) continue;
    const { [key]: _, ...shared } = value;
    for (const item of items) records.add({ ...shared, ...item }, place);
    return true;
  }
  records.add(value, place);
  return true;
}

/** An id of sixteen digits or more, which JSON.parse would round. */
const LONG_INTEGER = /(":\s*)(\d{16,})(?=\s*[,}])/g;

/** Reads one JSON value a line. */
export class JsonLinesParser implements LineParser {
  private readonly records: Records;
  private line = 0;
  /** A file's last line may have been cut off, so a broken one is only refused once another follows. */
  private broken?: InputError;

  constructor(private readonly reading: Reading) {
    this.records = new Records(reading, "JSON lines");
  }

  push(text: string): Detections[] {
    const lines = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    if (lines.at(-1) === "") lines.pop();
    for (const line of lines) {
      this.line++;
      if (line.trim() === "") continue;
      if (this.broken) throw this.broken;
      if (addJson(this.records, parse(line), this.line)) continue;
      const problem = `${quoted(line)} is not a JSON object`;
      if (this.reading.onSkip) refuse(this.reading, `line ${this.line}`, problem);
      else this.broken = new InputError(`${this.reading.name}, line ${this.line}: ${problem}.`);
    }
    return this.records.take(this.reading.onSkip !== undefined);
  }

  end(): Detections[] {
    if (this.broken) this.reading.findings.skip("broken JSON at the end", `${this.reading.name}, line ${this.line}`);
    return this.records.take(true);
  }
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line.replace(LONG_INTEGER, '$1"$2"'));
  } catch {
    try {
      // Python writes NaN, which is not JSON.
      return JSON.parse(line.replace(/(":\s*)NaN(?=\s*[,}])/g, "$1null"));
    } catch {
      return undefined;
    }
  }
}
