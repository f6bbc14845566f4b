import { type Detections, InputError } from "@trajnet/preprocess";
import { TableParser } from "../table/table.js";
import { type Bytes, evenChunks, inflate, iterate, peek, unpacked } from "./bytes.js";
import { asUtf8, type LineParser, utf8, wholeLines } from "./lines.js";
import type { ReadOptions, TrackFile } from "./options.js";
import type { Reading } from "./reading.js";

/** Files that people may bring and that we don't read, by their first bytes. */
const REFUSED: readonly [mark: string, at: number, what: string][] = [
  ["PK\x03\x04", 0, "a zip archive or a workbook. Unpack it, or save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", 0, "an Excel workbook. Save the sheet as CSV"],
  ["PAR1", 0, "a Parquet file. Save it as CSV"],
  ["\xfd7zXZ", 0, "packed with xz. Unpack it, or use gzip"],
  ["\x28\xb5\x2f\xfd", 0, "packed with Zstandard. Unpack it, or use gzip"],
  ["ustar", 257, "a tar archive. Unpack it, and give the folder"],
];
const BYTE_ORDER_MARKS: Record<string, string | undefined> = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" };
const TAB = 9;
const SIGNATURE_BYTES = 264;
/** An .ottrk file, which is bzip2, may have been gzipped as well. */
const MOST_LAYERS = 2;

/** A file's content, unpacked: a MAT file, or text in UTF-8. */
interface Opened {
  readonly isMat: boolean;
  readonly head: Uint8Array;
  readonly bytes: Bytes;
}

/** Yields the opened file once, and closes it when the loop over this ends. */
async function* openFile(source: TrackFile, name: string, options: ReadOptions): AsyncGenerator<Opened> {
  const layers: AsyncGenerator<Uint8Array>[] = [];
  const open = async (stream: Bytes): Promise<{ head: Uint8Array; bytes: Bytes; signature: string }> => {
    layers.unshift(evenChunks(stream));
    const { head, bytes } = await peek(layers[0]);
    return { head, bytes, signature: Reflect.apply(String.fromCharCode, null, head.subarray(0, SIGNATURE_BYTES)) };
  };
  try {
    let file = await open(iterate(source.stream()));
    for (let layer = 0; layer < MOST_LAYERS; layer++) {
      if (file.signature.startsWith("\x1f\x8b")) {
        file = await open(unpacked(file.bytes, name, source.gunzip ?? ((packed) => inflate(packed, "gzip"))));
      } else if (/^BZh[1-9]1AY/.test(file.signature)) {
        file = await open(unpacked(file.bytes, name, (await import("./bzip2.js")).bunzip));
      }
    }
    const isMat =
      ["\0\x01IM", "\x01\0MI", "\0\x02IM"].includes(file.signature.slice(124, 128)) || /\.mat(\.gz)?$/i.test(name);
    if (!isMat) {
      const refusal = REFUSED.find(([mark, at]) => file.signature.startsWith(mark, at));
      if (refusal) throw new InputError(`${name} is ${refusal[2]}.`);
      const encoding = BYTE_ORDER_MARKS[file.signature.slice(0, 2)] ?? options.encoding;
      if (encoding !== undefined) file = await open(asUtf8(file.bytes, encoding));
      if (file.head.subarray(0, 32).some((byte) => byte < TAB))
        throw new InputError(
          `${name} is neither UTF-8 text nor a MAT file. For other text, give --encoding, such as utf-16le.`,
        );
    }
    yield { isMat, ...file };
  } finally {
    for (const layer of layers) await layer.return(undefined);
  }
}

/** All the text of a small file. */
export async function readWholeText(file: TrackFile, options: ReadOptions): Promise<string> {
  let text = "";
  for await (const { bytes } of openFile(file, file.name, options)) {
    for await (const lines of wholeLines(bytes, file.name)) text += lines;
  }
  return text;
}

/** Reads one file in whichever format its first bytes show. A format's code is loaded only when it is met. */
export async function* readFile(source: TrackFile, reading: Reading): AsyncGenerator<Detections> {
  for await (const { isMat, head, bytes } of openFile(source, reading.name, reading.options)) {
    if (isMat) yield* (await import("../mat/tracks.js")).readMatTracks(bytes, reading);
    else yield* readText(utf8.decode(head).trimStart(), bytes, reading);
  }
}

async function* readText(head: string, bytes: Bytes, reading: Reading): AsyncGenerator<Detections> {
  if (/^<[?!a-z]/i.test(head)) return yield* (await import("../formats/xml.js")).readXml(bytes, reading);
  if (/^```\w*\s*[[{<]/.test(head)) {
    throw new InputError(
      `${reading.name} is wrapped in a Markdown code fence. Remove the lines that start with \`\`\`.`,
    );
  }
  let parser: LineParser = new TableParser(reading);
  const uncommented = head.replace(/^((#|\/\/).*[\r\n]+\s*)+/, "");
  if (/^(\{\s*["}]|\[\s*[{[\]])/.test(uncommented)) {
    const isLines = /^[[{].*[\]}][ \t,]*[\r\n]\s*[[{#/]/.test(uncommented) && !/^\[.*\},\s*[\r\n]/.test(uncommented);
    if (!isLines || head.includes('"coordinates"'))
      return yield* (await import("../formats/json.js")).readJson(head, bytes, reading);
    parser = new (await import("../formats/json-lines.js")).JsonLinesParser(reading);
  }
  for await (const text of wholeLines(bytes, reading.name)) yield* parser.push(text);
  yield* parser.end();
}
