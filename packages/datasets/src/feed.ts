import type { Detections } from "@trajnet/preprocess";
import { JsonLinesParser } from "./formats/json-lines.js";
import { Findings, type Skipped } from "./read/findings.js";
import { LIMITS } from "./read/limits.js";
import { LineCutter, type LineParser, utf8 } from "./read/lines.js";
import { checkOptions, type RowOptions } from "./read/options.js";
import type { Reading } from "./read/reading.js";
import { TableParser } from "./table/table.js";

export interface FeedOptions extends RowOptions {
  /** What to call the feed in messages. */
  readonly name?: string;
  /** Gets one sentence for each line that is skipped, except for rows with no track id, which are only counted. */
  readonly onSkip?: (message: string) => void;
}

/** Reads detections as they arrive. Each method returns at once with the rows that are now complete. */
export interface Feed {
  /** Takes the next piece of a stream, cut anywhere. */
  push(chunk: Uint8Array | string): Detections[];
  /** Takes one or more whole lines, such as a broker's message, whose last needs no line end. */
  message(content: Uint8Array | string): Detections[];
  /** Ends the stream. */
  end(): Detections[];
  /** The rows skipped so far. */
  skipped(): readonly Skipped[];
}

/**
 * Makes a reader of live CSV rows or JSON lines, with the columns and spellings that files may have. A malformed line is
 * reported and skipped. Only a CSV header that can't be used, which would lose every row, throws an `InputError`.
 *
 * @example
 * const feed = createFeed({ fps: 10, onSkip: console.warn });
 * feed.push("frame,id,x,y\n1,7,120,3");
 * feed.push("40\n"); // [{ id: ["7"], x: [120], y: [340], frame: [1], t: [0.1] }]
 */
export function createFeed(options: FeedOptions = {}): Feed {
  checkOptions(options);
  const { name = "The feed", onSkip = () => {} } = options;
  const reading: Reading = { name, options, onSkip, findings: new Findings(), facts: {} };
  const cutter = new LineCutter((problem) => onSkip(`${name}: ${problem}.`));
  const encoder = new TextEncoder();
  const table = new TableParser(reading);
  let parser: LineParser | undefined;
  let preamble = "";

  // A tracker may print other things first, so the feed's kind stays open until a row or a JSON object arrives.
  const parse = (text: string): Detections[] => {
    if (parser) return parser.push(text);
    if (/^[ \t]*\[?[ \t]*\{/m.test(text)) {
      parser = new JsonLinesParser(reading);
      return parser.push(preamble + text);
    }
    if (text !== "" && preamble.length < LIMITS.lineBytes) preamble += text.endsWith("\n") ? text : `${text}\n`;
    const batches = table.push(text);
    if (batches.length > 0) parser = table;
    return batches;
  };
  return {
    push: (chunk) => parse(cutter.push(typeof chunk === "string" ? encoder.encode(chunk) : chunk)),
    message(content) {
      const text = typeof content === "string" ? content : utf8.decode(content);
      // One JSON value may be spread over lines.
      return parse(/^\s*[[{]\s*\n/.test(text) ? text.replace(/[\r\n]/g, " ") : text);
    },
    end: () => [...parse(cutter.end()), ...(parser?.end() ?? [])],
    skipped: () => reading.findings.report(1).skipped,
  };
}
