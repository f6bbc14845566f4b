import { meanOf } from "@trajnet/preprocess";
import { type Shape, SIZE } from "./shape.js";

/** Cross-sections in a stretch: about half of the track, since a lane is something that drivers keep to. */
const STRETCH = 7;
/** Where a shape misses a section or crosses it twice, a miss counts for this many times a distance along the section. */
const MISS_WEIGHT = 3;

/** A line across a path, by a point on it and the path's unit heading there. */
interface Section {
  readonly x: number;
  readonly y: number;
  readonly headingX: number;
  readonly headingY: number;
}

/**
 * For each stretch of `centre`, how far to its side every shape runs. That is measured on a line across each step but
 * the outer two, so unlike a shape's points it does not depend on where the shape starts and ends.
 */
export function sidewaysOffsets(shapes: readonly Shape[], centre: Shape): Float64Array[] {
  const sections: Float64Array[] = [];
  for (let i = 2; i < SIZE - 4; i += 2) {
    const dx = centre[i + 2] - centre[i];
    const dy = centre[i + 3] - centre[i + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length === 0) continue;
    const section = { x: centre[i] + dx / 2, y: centre[i + 1] + dy / 2, headingX: dx / length, headingY: dy / length };
    sections.push(new Float64Array(shapes.map((shape) => offsetAt(shape, section))));
  }
  return sections.slice(STRETCH - 1).map((_, first) => meanOf(sections.slice(first, first + STRETCH)));
}

function offsetAt(shape: Shape, { x, y, headingX, headingY }: Section): number {
  let along = (shape[0] - x) * headingX + (shape[1] - y) * headingY;
  let aside = (shape[0] - x) * headingY - (shape[1] - y) * headingX;
  let offset = aside;
  let least = Infinity;
  for (let i = 2; i < SIZE; i += 2) {
    const nextAlong = (shape[i] - x) * headingX + (shape[i + 1] - y) * headingY;
    const nextAside = (shape[i] - x) * headingY - (shape[i + 1] - y) * headingX;
    if (nextAlong > along) {
      const share = along >= 0 ? 0 : nextAlong <= 0 ? 1 : along / (along - nextAlong);
      const crossing = aside + share * (nextAside - aside);
      const cost = (MISS_WEIGHT * (along + share * (nextAlong - along))) ** 2 + crossing * crossing;
      if (cost < least) {
        least = cost;
        offset = crossing;
      }
    }
    along = nextAlong;
    aside = nextAside;
  }
  return offset;
}
