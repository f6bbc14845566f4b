import { type Detections, InputError } from "@trajnet/preprocess";
import { LIMITS } from "../read/limits.js";
import type { Reading } from "../read/reading.js";
import { quoted } from "../table/cells.js";
import { type Fields, isFields, Records } from "../table/records.js";
import { refuse } from "../table/rows.js";
import type { LineParser } from "../table/table.js";

/** Arrays whose names say what their four numbers are. A "bbox" could be any of them. */
const BOX_ARRAYS = new Map([
  ["xyxy", ["left", "top", "right", "bottom"]],
  ["ltrb", ["left", "top", "right", "bottom"]],
  ["tlwh", ["left", "top", "width", "height"]],
  ["ltwh", ["left", "top", "width", "height"]],
]);
const LIST_NAMES = /^(detections|objects|tracks|rows)$/;

/**
 * Adds a row, an array of rows, or a frame that holds an array of them beside the fields that they share, and says
 * whether the value was one of these. A row's position may be in an object of its own.
 */
export function addJson(records: Records, value: unknown, place: number, depth = 0): boolean {
  if (depth > LIMITS.nesting) return false;
  if (Array.isArray(value)) return value.every((item) => isFields(item) && addJson(records, item, place, depth + 1));
  if (!isFields(value)) return false;
  let row: Fields = value;
  for (const key in value) {
    const inner = value[key];
    if (typeof inner !== "object" || inner === null) continue;
    if (!Array.isArray(inner)) row = { ...inner, ...row };
    else if (inner.length > 0 ? inner.every(isFields) : LIST_NAMES.test(key)) {
      const { [key]: _, ...shared } = value;
      return inner.every((item) => addJson(records, { ...shared, ...item }, place, depth + 1));
    } else row = { ...Object.fromEntries(BOX_ARRAYS.get(key)?.map((name, i) => [name, inner[i]]) ?? []), ...row };
  }
  records.add(row, place);
  return true;
}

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
      if (/^\s*(#|\/\/|$)/.test(line)) continue;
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

/** An id of sixteen digits or more, which JSON.parse would round. */
const LONG_INTEGER = /(":\s*)(\d{16,})(?=\s*[,}])/g;

function parse(line: string, isMended = false): unknown {
  try {
    return JSON.parse(line.replace(LONG_INTEGER, '$1"$2"'));
  } catch {
    // Python writes NaN, and lines that were cut from an array keep their commas.
    return isMended
      ? undefined
      : parse(line.replace(/(":\s*)NaN(?=\s*[,}])/g, "$1null").replace(/,\s*(\}?)\s*$/, "$1"), true);
  }
}
