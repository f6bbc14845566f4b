// The point layers at inference. A point has two coordinates, so the narrow ReLU layers cut the plane into few regions,
// and within one the next layer's input is an affine function of x and y. That function is a *map*: for each four units,
// their x coefficients, their y coefficients and their constants. Maps form a tree: the first layer is the root, and
// the pattern of a map's negative units picks its child. Children are computed when first met and kept in a hash table,
// which is emptied when it fills. A map is the same whenever it is computed, so the cache never changes an answer.
//
// `layers` lists the point layers, each as four words: kernel, the kernel's stride, bias, and units rounded up to 16.
import { endRow, mulAdd, PANEL, putEntry, rowStart, signBits } from "./layout";
import { multiply } from "./sparse-product";

const LAYER_BYTES: usize = 16;
/** A slot is a parent map, a pattern and the child map; a parent of 0 marks it free. */
const SLOT_BYTES: usize = 16;
const SLOT_BITS: usize = 14;
const SLOTS: usize = 1 << SLOT_BITS;
const TABLE = memory.data(<i32>(SLOTS * SLOT_BYTES), 64);
/** 2⁶⁴ over the golden ratio, for Fibonacci hashing. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let layers: usize = 0;
let lastLayer: usize = 0;
let sparse: usize = 0;
let scratch: usize = 0;
let root: usize = 0;
let limit: usize = 0;
let free: usize = 0;
let stored: usize = 0;

function unitsOf(layer: usize): usize {
  return load<u32>(layer, 12);
}

/** Starts a cache in `bytes` at `maps`. `rows` is a sparse matrix of 3 rows, and `products` a dense one. */
export function resetRegions(list: usize, count: usize, maps: usize, bytes: usize, rows: usize, products: usize): void {
  layers = list;
  lastLayer = list + (count - 1) * LAYER_BYTES;
  root = maps;
  limit = maps + bytes;
  sparse = rows;
  scratch = products;
  forget();
}

function forget(): void {
  if (stored > 0) memory.fill(TABLE, 0, SLOTS * SLOT_BYTES);
  free = root;
  stored = 0;
  // The root is the child of the map that gives x and y themselves.
  let entry = putEntry(rowStart(sparse, 0), 0, 1);
  endRow(sparse, 0, entry);
  entry = putEntry(entry, 1, 1);
  endRow(sparse, 1, entry);
  endRow(sparse, 2, entry);
  storeMap(layers);
}

/** Stores sparse × the layer's kernel, with the layer's bias added to the constants. */
function storeMap(layer: usize): usize {
  const width = (unitsOf(layer) + PANEL - 1) & ~(PANEL - 1);
  const bytes: usize = 4 * width;
  memory.fill(scratch, 0, 2 * bytes);
  memory.copy(scratch + 2 * bytes, load<u32>(layer, 8), bytes);
  multiply(sparse, 3, load<u32>(layer), load<u32>(layer, 4), width, scratch, bytes, scratch, bytes);
  const map = free;
  for (let at = scratch; at < scratch + bytes; at += 16, free += 48) {
    v128.store(free, v128.load(at));
    v128.store(free, v128.load(at + bytes), 16);
    v128.store(free, v128.load(at + 2 * bytes), 32);
  }
  stored++;
  return map;
}

function addChild(slot: usize, layer: usize, map: usize, negative: u32): usize {
  let entry = rowStart(sparse, 0);
  for (let row: usize = 0; row < 3; row++) {
    for (let unit: usize = 0; unit < unitsOf(layer); unit++) {
      const coefficient = load<f32>(map + 48 * (unit / 4) + 16 * row + 4 * (unit % 4));
      // Padding has no row in the next kernel, and all its coefficients are zero.
      if (!(negative & (1 << (<u32>unit))) && coefficient !== 0) entry = putEntry(entry, unit, coefficient);
    }
    endRow(sparse, row, entry);
  }
  const child = storeMap(layer + LAYER_BYTES);
  store<u32>(slot, <u32>map);
  store<u32>(slot, negative, 4);
  store<u32>(slot, <u32>child, 8);
  return child;
}

/** Four of a map's units at a point. */
export function valueAt(map: usize, x: v128, y: v128): v128 {
  return mulAdd(v128.load(map), x, mulAdd(v128.load(map, 16), y, v128.load(map, 32)));
}

/** Writes the last layer's map for each of a track's points to `found`. They stay valid until the next call. */
export function findRegions(track: usize, points: usize, found: usize): void {
  const depth = (lastLayer - layers) / LAYER_BYTES;
  if (stored + points * depth > SLOTS / 2 || free + points * depth * 12 * unitsOf(lastLayer) > limit) forget();
  for (let point: usize = 0; point < points; point++) store<u32>(found + 4 * point, <u32>root);
  // A layer at a time, so that the processor overlaps the look-ups of different points.
  for (let layer = layers; layer < lastLayer; layer += LAYER_BYTES) {
    const units = unitsOf(layer);
    for (let point: usize = 0; point < points; point++) {
      const map = <usize>load<u32>(found + 4 * point);
      const x = v128.load32_splat(track + 8 * point);
      const y = v128.load32_splat(track + 8 * point, 4);
      let negative: u32 = 0;
      for (let unit: usize = 0, at = map; unit < units; unit += 16, at += 192) {
        const bits = signBits(
          valueAt(at, x, y),
          valueAt(at + 48, x, y),
          valueAt(at + 96, x, y),
          valueAt(at + 144, x, y),
        );
        negative |= bits << (<u32>unit);
      }
      store<u32>(found + 4 * point, <u32>childOf(layer, map, negative));
    }
  }
}

function childOf(layer: usize, map: usize, negative: u32): usize {
  const key = ((<u64>negative) << 32) | <u64>map;
  let index = <usize>((key * GOLDEN) >> (64 - SLOT_BITS));
  while (load<u64>(SLOT_BYTES * index, TABLE) !== key) {
    if (load<u32>(SLOT_BYTES * index, TABLE) === 0) return addChild(TABLE + SLOT_BYTES * index, layer, map, negative);
    index = (index + 1) % SLOTS;
  }
  return load<u32>(SLOT_BYTES * index, TABLE + 8);
}
