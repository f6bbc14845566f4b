import type { Detections } from "@trajnet/preprocess";

const BATCH_ROWS = 8192;
const NUMBER_COLUMNS = ["x", "y", "t", "frame", "width", "height", "confidence"] as const;
const WORD_COLUMNS = ["id", "class", "label"] as const;

/** The rows of one recording's batches in time order. Rows of one moment keep their order. */
export function* inTimeOrder(batches: readonly Detections[]): Generator<Detections> {
  const count = batches.reduce((sum, { id }) => sum + id.length, 0);
  const times = new Float64Array(count);
  const batchOf = new Uint32Array(count);
  const starts: number[] = [];
  let end = 0;
  batches.forEach((batch, index) => {
    starts.push(end);
    times.set(batch.t ?? batch.frame ?? [], end);
    batchOf.fill(index, end, end + batch.id.length);
    end += batch.id.length;
  });
  const order = sortedOrder(times);

  for (let from = 0; from < count; from += BATCH_ROWS) {
    const rows = order.subarray(from, from + BATCH_ROWS);
    const sorted: Record<string, unknown> = { ...batches[0] };
    const gather = <Value>(key: keyof Detections, into: { [row: number]: Value }, missing: Value): void => {
      const columns = batches.map((batch) => batch[key] as ArrayLike<Value> | undefined);
      if (columns.every((column) => column === undefined)) return;
      for (let i = 0; i < rows.length; i++)
        into[i] = columns[batchOf[rows[i]]]?.[rows[i] - starts[batchOf[rows[i]]]] ?? missing;
      sorted[key] = into;
    };
    for (const key of NUMBER_COLUMNS) gather(key, new Float64Array(rows.length), Number.NaN);
    for (const key of WORD_COLUMNS) gather(key, [], "");
    yield sorted as unknown as Detections;
  }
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
