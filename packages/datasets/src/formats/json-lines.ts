import { type Detections, InputError } from "@trajnet/preprocess";
import type { LineParser } from "../read/lines.js";
import { type Reading, refuse } from "../read/reading.js";
import { quoted } from "../read/wording.js";
import { Records } from "../table/records.js";
import { addJson } from "./json-rows.js";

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
