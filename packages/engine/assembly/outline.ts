// An *outline* is a convex polygon that holds every point of a region: a count of corners, and then their x and y.
// With no corners it says nothing, and the region may lie anywhere.

const MOST_CORNERS: usize = 32;
export const OUTLINE_BYTES: usize = 8 + 8 * MOST_CORNERS;
/** A cut is moved outwards by this share of its terms, far more than rounding can move a point across it. */
const SLACK: f32 = 1e-5;
/** With rounding, a cut can at worst double the corners. */
const CUT = memory.data(<i32>(2 * OUTLINE_BYTES), 8);

export function firstCorner(outline: usize): usize {
  return outline + 8;
}

export function cornersEnd(outline: usize): usize {
  return firstCorner(outline) + 8 * load<u32>(outline);
}

function putCorner(at: usize, x: f32, y: f32): usize {
  store<f32>(at, x);
  store<f32>(at, y, 4);
  return at + 8;
}

export function square(outline: usize, x: f32, y: f32, reach: f32): void {
  store<u32>(outline, 4);
  const second = putCorner(firstCorner(outline), x - reach, y - reach);
  putCorner(putCorner(putCorner(second, x + reach, y - reach), x + reach, y + reach), x - reach, y + reach);
}

/** Keeps the part where ax + by + c ≥ 0, of an outline whose coordinates are within ±`reach`. */
export function cut(outline: usize, a: f32, b: f32, c: f32, reach: f32): void {
  const constant = c + SLACK * (reach * (abs(a) + abs(b)) + abs(c));
  const end = cornersEnd(outline);
  let to = CUT;
  for (let at = firstCorner(outline), before = end - 8; at < end; before = at, at += 8) {
    const x0 = load<f32>(before);
    const y0 = load<f32>(before, 4);
    const x1 = load<f32>(at);
    const y1 = load<f32>(at, 4);
    const from = a * x0 + b * y0 + constant;
    const until = a * x1 + b * y1 + constant;
    if (from < 0 !== until < 0) {
      const share = from / (from - until);
      to = putCorner(to, x0 + share * (x1 - x0), y0 + share * (y1 - y0));
    }
    if (until >= 0) to = putCorner(to, x1, y1);
  }
  // An outline that is left too large is still right.
  if (to - CUT > 8 * MOST_CORNERS) return;
  store<u32>(outline, <u32>((to - CUT) / 8));
  memory.copy(firstCorner(outline), CUT, to - CUT);
}
