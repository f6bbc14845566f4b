// The package's own entry needs Node's streams, and unpacks without waiting for its reader. Its parts do neither.
// @ts-expect-error It has no types.
import bitIterator from "unbzip2-stream/lib/bit_iterator.js";
// @ts-expect-error It has no types.
import bzip2 from "unbzip2-stream/lib/bzip2.js";
import { type Bytes, CHUNK_BYTES } from "./bytes.js";

const BLOCK_UNIT_BYTES = 100_000;
/** The decoder cannot wait in the middle of a block, so the largest possible one must be at hand. */
const LARGEST_PACKED_BLOCK_BYTES = 1_000_000;

/** Unpacks bzip2 data, a block at a time. */
export async function* bunzip(bytes: Bytes): AsyncGenerator<Uint8Array> {
  const queue: Uint8Array[] = [];
  let bits: { bytesRead: number } | undefined;
  let received = 0;
  let block = new Int32Array();
  /** Null between streams, of which a file may hold several. */
  let checksum: number | null = null;

  function* drain(reserve: number): Generator<Uint8Array> {
    bits ??= bitIterator(() => queue.shift()) as { bytesRead: number };
    while (received - bits.bytesRead > reserve) {
      if (checksum === null) {
        block = new Int32Array(bzip2.header(bits) * BLOCK_UNIT_BYTES);
        checksum = 0;
      }
      const full: Uint8Array[] = [];
      let [out, size] = [new Uint8Array(CHUNK_BYTES), 0];
      const put = (byte: number): void => {
        out[size++] = byte;
        if (size < CHUNK_BYTES) return;
        full.push(out);
        [out, size] = [new Uint8Array(CHUNK_BYTES), 0];
      };
      checksum = bzip2.decompress(bits, put, block, block.length, checksum);
      yield* [...full, out.subarray(0, size)];
    }
  }

  for await (const chunk of bytes) {
    queue.push(chunk);
    received += chunk.length;
    yield* drain(LARGEST_PACKED_BLOCK_BYTES);
  }
  yield* drain(0);
  if (checksum !== null) throw new Error("The last stream has no end.");
}
