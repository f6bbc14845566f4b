// Finds each point's leaf in the tree of `regions.ts`. A grid over the scene keeps, for each cell that a point has
// visited, the deepest map whose region holds the whole cell. Most cells lie within one leaf's region.
import { held, mulAdd } from "./layout";
import { cornersEnd, firstCorner, OUTLINE_BYTES, square } from "./outline";
import { childOf, farRoot, forgetRegions, hasRoom, isBranch, nearRoot, patternAt, REACH } from "./regions";

/** A cell's column and row are a byte each. The outermost cells also stand for all that lies beyond them. */
const SIDE: u32 = 256;
const CELL_WIDTH: f32 = (2 * REACH) / <f32>SIDE;
const CELLS = memory.data(<i32>(4 * SIDE * SIDE), 64);
const CELL_OUTLINE = memory.data(<i32>OUTLINE_BYTES, 8);
/** Adding 2²³ rounds a float to a whole number, which is then its lowest bits. */
const ROUNDER: f32 = 8388608;

/** Empties the cache, as new weights require. */
export function resetRegions(): void {
  if (nearRoot) memory.fill(CELLS, 0, 4 * SIDE * SIDE);
  forgetRegions();
}

/** Regions are convex, so one that holds a cell's corners holds the cell. */
function deepestMap(cell: u32): usize {
  const column = cell % SIDE;
  const row = cell / SIDE;
  if (min(column, row) === 0 || max(column, row) === SIDE - 1) return farRoot;
  square(CELL_OUTLINE, <f32>column * CELL_WIDTH - REACH, <f32>row * CELL_WIDTH - REACH, CELL_WIDTH / 2);
  let map = nearRoot;
  while (isBranch(map)) {
    const negative = patternAt(map, firstCorner(CELL_OUTLINE));
    for (let corner = firstCorner(CELL_OUTLINE) + 8; corner < cornersEnd(CELL_OUTLINE); corner += 8) {
      if (patternAt(map, corner) !== negative) return map;
    }
    map = childOf(map, negative);
  }
  return map;
}

/** Two points at a time, so it may read and write one past the end. */
function findCells(track: usize, points: usize, found: usize): void {
  const factor = held(f32x4.splat(1 / CELL_WIDTH));
  const first = held(f32x4.splat(ROUNDER));
  const middle = held(f32x4.splat(ROUNDER + <f32>SIDE / 2));
  const last = held(f32x4.splat(ROUNDER + <f32>SIDE - 1));
  for (let at: usize = 0; at < 8 * points; at += 16) {
    const place = i32x4.sub(f32x4.pmin(f32x4.pmax(mulAdd(v128.load(track + at), factor, middle), first), last), first);
    v128.store(found + at, v128.or(place, i64x2.shr_u(place, 24)));
  }
}

/**
 * Writes the leaf of each of a track's points to `found`, which has two words for each point. The second is for this
 * function's own use. The leaves stay valid until the next call.
 */
export function findRegions(track: usize, points: usize, found: usize): void {
  if (!hasRoom(points)) resetRegions();
  findCells(track, points, found);
  // The list is kept with no jump on a point's outcome, so that the processor overlaps the look-ups of different points.
  let unsettled = found;
  for (let at: usize = 0; at < 8 * points; at += 8) {
    const cell = load<u32>(found + at);
    let map = <usize>load<u32>(4 * cell, CELLS);
    if (map === 0) {
      map = deepestMap(cell);
      store<u32>(4 * cell, <u32>map, CELLS);
    }
    store<u32>(found + at, <u32>map);
    store<u32>(unsettled, <u32>at, 4);
    unsettled += 8 * <usize>isBranch(map);
  }
  while (unsettled > found) {
    const end = unsettled;
    unsettled = found;
    for (let item = found; item < end; item += 8) {
      const at = <usize>load<u32>(item, 4);
      const branch = <usize>load<u32>(found + at);
      const map = childOf(branch, patternAt(branch, track + at));
      store<u32>(found + at, <u32>map);
      store<u32>(unsettled, <u32>at, 4);
      unsettled += 8 * <usize>isBranch(map);
    }
  }
}
