import type { Detections } from "@trajnet/preprocess";
import { checkHeld } from "../read/limits.js";

export type Batches = Iterable<Detections> | AsyncIterable<Detections>;

const BATCH_ROWS = 8192;
const NUMBER_COLUMNS = ["x", "y", "t", "frame", "width", "height", "confidence"] as const;
const WORD_COLUMNS = ["id", "class", "label"] as const;

const timesOf = ({ t, frame }: Detections): Float64Array => (t ?? frame) as Float64Array;

/**
 * One recording's rows in time order; rows of one moment keep their order. It is read once for each stretch of time
 * between `cuts`, and only that stretch is held.
 */
export async function* inTimeOrder(read: () => Batches, cuts: readonly number[]): AsyncGenerator<Detections> {
  for (const [stretch, from] of [-Infinity, ...cuts].entries()) {
    const to = cuts[stretch] ?? Infinity;
    const held: Detections[] = [];
    let count = 0;
    for await (const batch of read()) {
      const times = timesOf(batch);
      const rows: number[] = [];
      for (let row = 0; row < times.length; row++) if (times[row] >= from && times[row] < to) rows.push(row);
      if (rows.length > 0)
        held.push(rows.length === times.length ? batch : gathered([batch], new Uint32Array(rows.length), rows));
      count += rows.length;
      checkHeld(count);
    }
    yield* sorted(held, count);
  }
}

function* sorted(batches: readonly Detections[], count: number): Generator<Detections> {
  const times = new Float64Array(count);
  const batchOf = new Uint32Array(count);
  const starts: number[] = [];
  let end = 0;
  batches.forEach((batch, index) => {
    starts.push(end);
    times.set(timesOf(batch), end);
    batchOf.fill(index, end, end + batch.id.length);
    end += batch.id.length;
  });
  const order = sortedOrder(times);
  for (let from = 0; from < count; from += BATCH_ROWS) {
    const rows = order.subarray(from, from + BATCH_ROWS);
    yield gathered(
      batches,
      rows.map((row) => batchOf[row]),
      rows.map((row) => row - starts[batchOf[row]]),
    );
  }
}

/** A batch whose row `i` is row `rows[i]` of `batches[owners[i]]`. */
function gathered(batches: readonly Detections[], owners: Uint32Array, rows: ArrayLike<number>): Detections {
  const batch: Record<string, unknown> = { ...batches[owners[0]] };
  for (const key of NUMBER_COLUMNS) {
    if (batch[key] === undefined) continue;
    const [columns, values] = [batches.map((other) => other[key]), new Float64Array(rows.length)];
    for (let i = 0; i < rows.length; i++) values[i] = columns[owners[i]]?.[rows[i]] ?? Number.NaN;
    batch[key] = values;
  }
  for (const key of WORD_COLUMNS) {
    if (batch[key] === undefined) continue;
    const [columns, words] = [batches.map((other) => other[key]), Array<string>(rows.length)];
    for (let i = 0; i < rows.length; i++) words[i] = columns[owners[i]]?.[rows[i]] ?? "";
    batch[key] = words;
  }
  return batch as unknown as Detections;
}

/** A stable sort that never calls back: the native sort gives each time its rank, and rows are dealt out by rank. */
function sortedOrder(times: Float64Array): Uint32Array {
  const ranked = times.toSorted();
  const dealt = new Uint32Array(times.length);
  const order = new Uint32Array(times.length);
  for (let row = 0; row < times.length; row++) {
    let [low, high] = [0, ranked.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ranked[middle] < times[row]) low = middle + 1;
      else high = middle;
    }
    order[low + dealt[low]++] = row;
  }
  return order;
}
