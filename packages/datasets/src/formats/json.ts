import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { type Detections, InputError, isInputError } from "@trajnet/preprocess";
import type { Bytes } from "../read/bytes.js";
import { checkElement, checkNesting } from "../read/limits.js";
import type { Reading } from "../read/reading.js";
import { quoted } from "../read/wording.js";
import { Records } from "../table/records.js";
import { geoJson } from "./geojson.js";
import { addJson } from "./json-rows.js";
import { openTrafficCam } from "./opentrafficcam.js";

/** Turns the values at some paths of a JSON file into records. */
export interface JsonFormat {
  /** As `$.features.*`. Only these values are ever held in memory. */
  readonly paths: string[];
  add(value: unknown, key: string | number | undefined): void;
  take(now: boolean): Detections[];
}

/** An array of rows, alone or under a key. */
function rowsAt(path: string, reading: Reading): JsonFormat {
  const records = new Records(reading, "JSON", "item");
  let item = 0;
  return {
    paths: [path],
    add(value) {
      if (!addJson(records, value, ++item))
        throw new InputError(
          `${reading.name}, item ${item}: a row must be an object, such as {"id": 1, "x": 2, "y": 3}.`,
        );
    },
    take: (now) => records.take(now),
  };
}

function formatOf(head: string, reading: Reading): JsonFormat {
  if (/"(ot(det|trk)_version|interpolated-detection)"/.test(head) || /\.ottrk/i.test(reading.name))
    return openTrafficCam(reading);
  if (/"features"\s*:/.test(head)) return geoJson("$.features.*", reading);
  if (/"coordinates"\s*:/.test(head)) return geoJson(head.startsWith("[") ? "$.*" : "$", reading);
  return rowsAt(head.startsWith("[") ? "$.*" : "$", reading);
}

/** Keeps ids of sixteen digits or more as text, where a number would round them. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    return (text.length > 15 && /^\d+$/.test(text) ? text : Number(text)) as number;
  }
}

/** What people put in JSON although it forbids them, by the letter at which the tokenizer stops. */
const FORBIDDEN: Record<string, string | undefined> = {
  N: "NaN or None in place of null",
  I: "Infinity",
  "/": "a comment",
  "#": "a comment",
  "'": "a single quote",
};

function causeOf({ message }: Error): string {
  const [, letter, at] = /^Unexpected "(.)".*absolute position "(\d+)".* START/s.exec(message) ?? [];
  if (at === undefined) return message.replace(/ in state.*/s, "").slice(0, 80);
  return `it has ${FORBIDDEN[letter] ?? quoted(letter)} at byte ${Number(at) + 1}`;
}

/** Reads OpenTrafficCam's tracks, GeoJSON or an array of rows, by the file's first text. */
export async function* readJson(head: string, bytes: Bytes, reading: Reading): AsyncGenerator<Detections> {
  const { name } = reading;
  const format = formatOf(head, reading);
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ paths: format.paths, keepStack: false, separator: "" });
  let [depth, size, lastValueAt] = [0, 0, 0];
  tokenizer.onToken = (info) => {
    if (info.token === TokenType.LEFT_BRACE || info.token === TokenType.LEFT_BRACKET) checkNesting(name, ++depth);
    else if (info.token === TokenType.RIGHT_BRACE || info.token === TokenType.RIGHT_BRACKET) depth--;
    parser.write(info);
  };
  parser.onValue = ({ value, key }) => {
    lastValueAt = size;
    format.add(value, key);
  };

  for await (const chunk of bytes) {
    size += chunk.length;
    try {
      tokenizer.write(chunk);
    } catch (error) {
      if (isInputError(error)) throw error;
      throw new InputError(`${name} is not valid JSON: ${causeOf(error as Error)}.`, { cause: error });
    }
    checkElement(name, size - lastValueAt);
    yield* format.take(false);
  }
  if (depth > 0) throw new InputError(`${name} is cut off: its JSON has no end.`);
  yield* format.take(true);
}
