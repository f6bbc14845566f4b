import { ENTRY_BYTES, endRow, held, rowStart } from "./layout";

/** For each set of kept lanes, the byte order that moves them to the front, and then their lane numbers. */
const ORDERS = memory.data(16 * 32, 16);
for (let kept: usize = 0; kept < 16; kept++) {
  let to = ORDERS + 32 * kept;
  for (let lane: u32 = 0; lane < 4; lane++) {
    if (!(kept & (1 << lane))) continue;
    store<u32>(to, 0x03020100 + 0x04040404 * lane);
    store<u32>(to, lane, 16);
    to += 4;
  }
}

/** Appends the lanes that are not zero. It always writes four entries, so the list needs that much slack. */
export function append(entry: usize, values: v128, firstColumn: v128): usize {
  const kept = i32x4.bitmask(i32x4.eq(values, i32x4.splat(0))) ^ 15;
  const packed = v128.swizzle(values, v128.load(32 * kept, ORDERS));
  const columns = i32x4.add(firstColumn, v128.load(32 * kept, ORDERS + 16));
  v128.store(entry, i32x4.shuffle(packed, columns, 0, 4, 1, 5));
  v128.store(entry, i32x4.shuffle(packed, columns, 2, 6, 3, 7), 16);
  return entry + ENTRY_BYTES * popcnt(kept);
}

/** Lists a dense matrix's values that are not zero once raised to `floor`: 0 applies ReLU, and -Infinity nothing. */
export function compact(from: usize, stride: usize, rows: usize, width: usize, floor: f32, sparse: usize): void {
  const floors = f32x4.splat(floor);
  const four = held(i32x4.splat(4));
  let entry = rowStart(sparse, 0);
  for (let row: usize = 0; row < rows; row++, from += stride) {
    let column = i32x4.splat(0);
    for (let at = from, end = from + 4 * width; at < end; at += 16) {
      entry = append(entry, f32x4.pmax(floors, v128.load(at)), column);
      column = i32x4.add(column, four);
    }
    endRow(sparse, row, entry);
  }
}
