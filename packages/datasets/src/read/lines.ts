import { type Detections, InputError } from "@trajnet/preprocess";
import { type Bytes, joinBytes } from "./bytes.js";
import { LIMITS } from "./limits.js";

export const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

export const utf8 = new TextDecoder();

/** Turns text that ends at a line's end into detections. */
export interface LineParser {
  push(text: string): Detections[];
  end(): Detections[];
}

/** Cuts arriving UTF-8 into text that ends at a line's end. */
export class LineCutter {
  private waiting: Uint8Array[] = [];
  private waitingBytes = 0;

  /** `onLongLine` is called once for a line past the limit, which is then dropped. */
  constructor(private readonly onLongLine: (problem: string) => void) {}

  push(chunk: Uint8Array): string {
    // A carriage return at the very end may be half of a line end.
    const end = 1 + Math.max(chunk.lastIndexOf(LINE_FEED), chunk.lastIndexOf(CARRIAGE_RETURN, -2));
    let text = "";
    if (end > 0) {
      const start = this.dropping ? chunk.findIndex((byte) => byte === LINE_FEED || byte === CARRIAGE_RETURN) : 0;
      this.waiting.push(chunk.subarray(start, end));
      text = this.end();
    }
    if (end < chunk.length && !this.dropping) {
      // A copy, as the caller may fill its chunk again.
      this.waiting.push(new Uint8Array(chunk.subarray(end)));
      this.waitingBytes += chunk.length - end;
      if (this.dropping) {
        this.waiting = [];
        this.onLongLine(`a line is longer than ${LIMITS.lineBytes / 2 ** 20} MB, which is the limit`);
      }
    }
    return text;
  }

  /** The last line, which has no line end. */
  end(): string {
    const text = utf8.decode(joinBytes(this.waiting));
    [this.waiting, this.waitingBytes] = [[], 0];
    return text;
  }

  private get dropping(): boolean {
    return this.waitingBytes > LIMITS.lineBytes;
  }
}

/** A file as pieces of text that each end at a line's end. */
export async function* wholeLines(bytes: Bytes, name: string): AsyncGenerator<string> {
  const cutter = new LineCutter((problem) => {
    throw new InputError(`${name}: ${problem}.`);
  });
  // Staying one piece behind brings a small file whole, so that its last row is in the sample too.
  let piece = "";
  for await (const chunk of bytes) {
    if (piece !== "") yield piece;
    piece = cutter.push(chunk);
  }
  yield piece + cutter.end();
}

/** Text in another encoding, as UTF-8. */
export async function* asUtf8(bytes: Bytes, encoding: string): AsyncGenerator<Uint8Array> {
  const [decoder, encoder] = [decoderOf(encoding), new TextEncoder()];
  for await (const chunk of bytes) yield encoder.encode(decoder.decode(chunk, { stream: true }));
}

function decoderOf(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new InputError(`"${encoding}" is not a known encoding, such as windows-1252 or shift_jis.`);
  }
}
