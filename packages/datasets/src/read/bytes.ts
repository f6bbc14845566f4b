import { InputError, isInputError } from "@trajnet/preprocess";
import { LIMITS } from "./limits.js";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The size in which bytes move on: large enough to hide each step's cost, small enough for the processor's cache. */
export const CHUNK_BYTES = 2 ** 17;

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let end = 0;
  for (const part of parts) {
    joined.set(part, end);
    end += part.length;
  }
  return joined;
}

/** Safari's streams are not iterable. */
export async function* iterate<Chunk>(stream: ReadableStream<Chunk> | AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  if (!("getReader" in stream)) return yield* stream;
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** The same bytes in chunks of {@link CHUNK_BYTES}, so that no result depends on how they arrived. */
export async function* evenChunks(bytes: Bytes): AsyncGenerator<Uint8Array> {
  let [parts, size]: [Uint8Array[], number] = [[], 0];
  for await (let chunk of bytes) {
    while (size + chunk.length >= CHUNK_BYTES) {
      yield joinBytes([...parts, chunk.subarray(0, CHUNK_BYTES - size)]);
      [parts, size, chunk] = [[], 0, chunk.subarray(CHUNK_BYTES - size)];
    }
    if (chunk.length > 0) parts.push(chunk);
    size += chunk.length;
  }
  if (size > 0) yield joinBytes(parts);
}

/** A stream's first chunk, and the whole stream. The caller closes `chunks`. */
export async function peek(chunks: AsyncGenerator<Uint8Array>): Promise<{ head: Uint8Array; bytes: Bytes }> {
  const head: Uint8Array = (await chunks.next()).value ?? new Uint8Array();
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* chunks;
  }
  return { head, bytes: bytes() };
}

/** Unpacks gzip or zlib data, no faster than the result is taken. */
export async function* inflate(bytes: Bytes, format: CompressionFormat): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  const feed = async (): Promise<void> => {
    for await (const chunk of bytes) await writer.write(chunk as Uint8Array<ArrayBuffer>);
    await writer.close();
  };
  let failure: unknown;
  const feeding = feed().catch((error) => {
    failure = error;
    return writer.abort(error).catch(() => {});
  });
  try {
    yield* iterate(readable);
    await feeding;
  } catch (error) {
    throw isInputError(failure) ? failure : error;
  }
}

/** Runs `unpack`, with a clear error for damaged data and a stop for data that swells out of all proportion. */
export async function* unpacked(
  bytes: Bytes,
  name: string,
  unpack: (packed: AsyncIterable<Uint8Array>) => Bytes,
): AsyncGenerator<Uint8Array> {
  let [packedSize, size] = [0, 0];
  let failure: unknown;
  async function* counted(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of bytes) {
        packedSize += chunk.length;
        yield chunk;
      }
    } catch (error) {
      failure = error;
      throw error;
    }
  }
  try {
    for await (const chunk of unpack(counted())) {
      size += chunk.length;
      checkSwelling(name, packedSize, size);
      yield chunk;
    }
  } catch (error) {
    if (failure !== undefined || isInputError(error)) throw failure ?? error;
    throw new InputError(`${name} cannot be unpacked: it is cut off or damaged.`, { cause: error });
  }
}

export function checkSwelling(name: string, packedSize: number, size: number): void {
  if (size > LIMITS.freelyUnpackedBytes && size > LIMITS.unpackingRatio * packedSize) {
    throw new InputError(`${name} unpacks to more than ${LIMITS.unpackingRatio} times its size, which is the limit.`);
  }
}
