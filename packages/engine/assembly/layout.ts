// The memory layout of every kernel. The caller allocates; a kernel gets addresses and sizes.
//
// A dense matrix is rows of 32-bit values, `stride` bytes apart. Its `width` is in values and is a whole number of
// panels; the padding holds zeros.
//
// A sparse matrix is the address of its row table: row r's entries lie from table[r] up to table[r + 1]. An entry is a
// 32-bit value and then its column. ReLU and dropout make most activations zero, so most products take their left
// side in this form and skip them.

/** The columns that fit eight vector registers, and the bits of one word. */
export const PANEL: usize = 32;
export const PANEL_BYTES: usize = 128;
export const ENTRY_BYTES: usize = 8;

export function rowStart(sparse: usize, row: usize): usize {
  return load<u32>(sparse + 4 * row);
}

export function endRow(sparse: usize, row: usize, entry: usize): void {
  store<u32>(sparse + 4 * row, <u32>entry, 4);
}

export function putEntry(entry: usize, column: usize, value: f32): usize {
  store<f32>(entry, value);
  store<u32>(entry, <u32>column, 4);
  return entry + ENTRY_BYTES;
}

export function columnOf(entry: usize): usize {
  return load<u32>(entry, 4);
}

const HELD = memory.data(16, 16);

/** A constant for a loop. V8 would rebuild it at each use, in three instructions, unless it came from memory. */
export function held(constant: v128): v128 {
  v128.store(HELD, constant);
  return v128.load(HELD);
}

/** a × b + c */
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

export function addTo(at: usize, value: v128): void {
  v128.store(at, f32x4.add(v128.load(at), value));
}

export function relu(value: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), value);
}

/** The sum of the four lanes, in every lane. */
export function laneSum(value: v128): v128 {
  const pairs = f32x4.add(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

/** The sign bits of 16 values. Narrowing saturates, so it keeps the sign. */
export function signBits(a: v128, b: v128, c: v128, d: v128): u32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
}
