// The point layers at inference. A point has two coordinates, so the narrow ReLU layers cut the plane into few regions,
// and within one the next layer's input is an affine function of x and y. That function is a *map*: for each four units,
// their x coefficients, their y coefficients and their constants. Maps form a tree: the first layer is the root, and
// the pattern of a map's negative units picks its child. Children are computed when first met and kept in a hash table,
// which is emptied when it fills. A map is the same whenever it is computed, so the cache never changes an answer.
//
// A *branch* is a narrow layer's map, that layer, and its region's outline. A *leaf* is the last layer's map as a list
// of *blocks*, without those that are nowhere positive in the outline. A block is four units' map and their offset in
// the layer's output; the first block also holds the list's end.
//
// `layers` lists the point layers, each as four words: kernel, the kernel's stride, bias, and units.
import { endRow, mulAdd, PANEL, putEntry, rowStart, signBits } from "./layout";
import { cornersEnd, cut, firstCorner, OUTLINE_BYTES, square } from "./outline";
import { multiply } from "./sparse-product";

/** Scaled points have a mean square of 1, so nearly all lie within this of the centre. The rest get no outlines. */
export const REACH: f32 = 4;

export const BLOCK_BYTES: usize = 64;
export const BLOCK_OFFSET: usize = 48;
export const LEAF_END: usize = 52;
const BRANCH_LAYER: usize = 12 * PANEL;
const BRANCH_OUTLINE: usize = BRANCH_LAYER + 8;
const BRANCH_BYTES: usize = (BRANCH_OUTLINE + OUTLINE_BYTES + 63) & ~63;
const LAYER_BYTES: usize = 16;
/** A slot is a parent map, a pattern and the child map; a parent of 0 marks it free. */
const SLOT_BYTES: usize = 16;
const SLOT_BITS: usize = 14;
const SLOTS: usize = 1 << SLOT_BITS;
const TABLE = memory.data(<i32>(SLOTS * SLOT_BYTES), 64);
/** The outline of the region whose map is being computed. */
const OUTLINE = memory.data(<i32>OUTLINE_BYTES, 8);
/** 2⁶⁴ over the golden ratio, for Fibonacci hashing. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let layers: usize = 0;
let lastLayer: usize = 0;
let sparse: usize = 0;
let scratch: usize = 0;
/** Leaves fill the cache from its start, and branches from its end. */
let start: usize = 0;
let limit: usize = 0;
let leavesEnd: usize = 0;
let branchesStart: usize = 0;
let stored: usize = 0;

/** The roots for points within `REACH`, and for the rest. */
export let nearRoot: usize = 0;
export let farRoot: usize = 0;

function unitsOf(layer: usize): usize {
  return load<u32>(layer, 12);
}

export function isBranch(map: usize): bool {
  return map >= leavesEnd;
}

/** Puts the cache in `bytes` at `maps`. `rows` is a sparse matrix of 3 rows, and `products` a dense one. */
export function placeRegions(list: usize, count: usize, maps: usize, bytes: usize, rows: usize, products: usize): void {
  layers = list;
  lastLayer = list + (count - 1) * LAYER_BYTES;
  start = maps;
  limit = maps + bytes;
  sparse = rows;
  scratch = products;
}

/** Whether the maps of this many more points are sure to fit. */
export function hasRoom(points: usize): bool {
  const depth = (lastLayer - layers) / LAYER_BYTES;
  const bytes = points * (depth * BRANCH_BYTES + (BLOCK_BYTES * unitsOf(lastLayer)) / 4);
  return stored + points * depth <= SLOTS / 2 && leavesEnd + bytes <= branchesStart;
}

export function forgetRegions(): void {
  if (stored > 0) memory.fill(TABLE, 0, SLOTS * SLOT_BYTES);
  leavesEnd = start;
  branchesStart = limit;
  stored = 0;
  // A root is the child of the map that gives x and y themselves.
  let entry = putEntry(rowStart(sparse, 0), 0, 1);
  endRow(sparse, 0, entry);
  entry = putEntry(entry, 1, 1);
  endRow(sparse, 1, entry);
  endRow(sparse, 2, entry);
  square(OUTLINE, 0, 0, REACH);
  nearRoot = storeMap(layers);
  store<u32>(OUTLINE, 0);
  farRoot = storeMap(layers);
}

/** Stores sparse × the layer's kernel, with the layer's bias added to the constants. */
function storeMap(layer: usize): usize {
  const width = max(unitsOf(layer), PANEL);
  const bytes: usize = 4 * width;
  memory.fill(scratch, 0, 2 * bytes);
  memory.copy(scratch + 2 * bytes, load<u32>(layer, 8), bytes);
  multiply(sparse, 3, load<u32>(layer), load<u32>(layer, 4), width, scratch, bytes, scratch, bytes);
  stored++;
  return layer === lastLayer ? storeLeaf(bytes) : storeBranch(layer, bytes);
}

function copyUnits(offset: usize, rowBytes: usize, to: usize): void {
  v128.store(to, v128.load(scratch + offset));
  v128.store(to, v128.load(scratch + offset + rowBytes), 16);
  v128.store(to, v128.load(scratch + offset + 2 * rowBytes), 32);
}

function storeBranch(layer: usize, rowBytes: usize): usize {
  branchesStart -= BRANCH_BYTES;
  for (let offset: usize = 0; offset < rowBytes; offset += 16) copyUnits(offset, rowBytes, branchesStart + 3 * offset);
  store<u32>(branchesStart, <u32>layer, BRANCH_LAYER);
  memory.copy(branchesStart + BRANCH_OUTLINE, OUTLINE, OUTLINE_BYTES);
  return branchesStart;
}

function storeLeaf(rowBytes: usize): usize {
  const leaf = leavesEnd;
  for (let offset: usize = 0; offset < rowBytes; offset += 16) {
    copyUnits(offset, rowBytes, leavesEnd);
    store<u32>(leavesEnd, <u32>offset, BLOCK_OFFSET);
    if (canFire(leavesEnd)) leavesEnd += BLOCK_BYTES;
  }
  // A leaf has at least one block, so that its end has a place.
  leavesEnd = max(leavesEnd, leaf + BLOCK_BYTES);
  store<u32>(leaf, <u32>leavesEnd, LEAF_END);
  return leaf;
}

/** An affine function is highest at a corner. */
function canFire(block: usize): bool {
  const end = cornersEnd(OUTLINE);
  let highest = f32x4.splat(0);
  for (let corner = firstCorner(OUTLINE); corner < end; corner += 8) {
    highest = f32x4.pmax(highest, valueAt(block, v128.load32_splat(corner), v128.load32_splat(corner, 4)));
  }
  return end === firstCorner(OUTLINE) || v128.any_true(highest);
}

/** Row 0 is the x coefficients, 1 the y coefficients and 2 the constants. */
function coefficient(branch: usize, unit: usize, row: usize): f32 {
  return load<f32>(branch + 48 * (unit / 4) + 16 * row + 4 * (unit % 4));
}

function addChild(slot: usize, branch: usize, negative: u32): usize {
  const layer = <usize>load<u32>(branch, BRANCH_LAYER);
  memory.copy(OUTLINE, branch + BRANCH_OUTLINE, OUTLINE_BYTES);
  for (let unit: usize = 0; unit < unitsOf(layer); unit++) {
    const side: f32 = negative & (1 << (<u32>unit)) ? -1 : 1;
    const a = side * coefficient(branch, unit, 0);
    cut(OUTLINE, a, side * coefficient(branch, unit, 1), side * coefficient(branch, unit, 2), REACH);
  }
  let entry = rowStart(sparse, 0);
  for (let row: usize = 0; row < 3; row++) {
    for (let unit: usize = 0; unit < unitsOf(layer); unit++) {
      if (!(negative & (1 << (<u32>unit)))) entry = putEntry(entry, unit, coefficient(branch, unit, row));
    }
    endRow(sparse, row, entry);
  }
  const child = storeMap(layer + LAYER_BYTES);
  store<u32>(slot, <u32>branch);
  store<u32>(slot, negative, 4);
  store<u32>(slot, <u32>child, 8);
  return child;
}

/** Four of a map's units at a point. */
export function valueAt(map: usize, x: v128, y: v128): v128 {
  return mulAdd(v128.load(map), x, mulAdd(v128.load(map, 16), y, v128.load(map, 32)));
}

/** A bit for each of a branch's units that is negative at the point stored at `point`. */
export function patternAt(branch: usize, point: usize): u32 {
  const x = v128.load32_splat(point);
  const y = v128.load32_splat(point, 4);
  let negative: u32 = 0;
  for (let unit: u32 = 0, at = branch; unit < <u32>PANEL; unit += 16, at += 192) {
    negative |=
      signBits(valueAt(at, x, y), valueAt(at + 48, x, y), valueAt(at + 96, x, y), valueAt(at + 144, x, y)) << unit;
  }
  return negative;
}

export function childOf(branch: usize, negative: u32): usize {
  const key = ((<u64>negative) << 32) | <u64>branch;
  let index = <usize>((key * GOLDEN) >> (64 - SLOT_BITS));
  while (load<u64>(SLOT_BYTES * index, TABLE) !== key) {
    if (load<u32>(SLOT_BYTES * index, TABLE) === 0) return addChild(TABLE + SLOT_BYTES * index, branch, negative);
    index = (index + 1) % SLOTS;
  }
  return load<u32>(SLOT_BYTES * index, TABLE + 8);
}
