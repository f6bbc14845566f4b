import { median } from "../quantile.js";
import { norm, type Polyline, type Pose, sizesBetween } from "./polyline.js";
import { type Scale, sizeAt } from "./scale.js";

/** Longer segments are cut up, so that each lies near the cell of its middle. In sizes. */
const LONGEST_SEGMENT = 1;
/** Keeps one wild coordinate from making thousands of segments. */
const MOST_CUTS = 64;
/** The cosine within which two directions are the same way: 45°. */
export const SAME_WAY = Math.SQRT1_2;

/** A difference of direction counts as the distance that it would open up over this many sizes. */
const SIZES_PER_RADIAN = 2;
/** How far vehicles in one lane stray from each other, in sizes. */
const LANE_SIZES = 0.35;

// A segment's fields: its start, its direction, its length, its start's distance along the path in sizes, its path.
const [X, Y, DX, DY, LENGTH, ALONG, PATH, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7];

/** Where one path passes a place. Lengths are in sizes. */
export interface Pass {
  readonly path: number;
  readonly distance: number;
  /** The distance, with a sign for the side. */
  readonly offset: number;
  /** The distance, and more for any difference of direction. */
  readonly mismatch: number;
  /** From the path's start. */
  readonly along: number;
}

/** How much a pass says about a vehicle at that place: 1 in its very tracks, and little from the next lane. */
export const likeness = ({ mismatch }: Pass): number => 1 / (1 + (mismatch / LANE_SIZES) ** 2) ** 3;

/** Finds the paths that pass a place in a direction. */
export class PathIndex {
  /** Each path's length, in sizes. */
  readonly lengths: number[] = [];
  readonly #scale: Scale;
  readonly #cellSize: number;
  readonly #cells = new Map<number, number[]>();
  /** The place of each path in the answer being built, plus 1. */
  readonly #slots: Int32Array;

  constructor(paths: readonly Polyline[], scale: Scale) {
    this.#scale = scale;
    this.#slots = new Int32Array(paths.length);
    this.#cellSize = median(paths.flatMap((xy) => [sizeAt(scale, xy[0], xy[1]), scale.least])) || scale.least;
    for (const [path, xy] of paths.entries()) {
      let along = 0;
      for (let i = 2; i < xy.length; i += 2) {
        const [dx, dy] = [xy[i] - xy[i - 2], xy[i + 1] - xy[i - 1]];
        const [length, sizes] = [norm(dx, dy), sizesBetween(scale, xy[i - 2], xy[i - 1], xy[i], xy[i + 1])];
        const cuts = Math.min(MOST_CUTS, Math.ceil(sizes / LONGEST_SEGMENT));
        for (let cut = 0; cut < cuts; cut++, along += sizes / cuts) {
          const [x, y] = [xy[i - 2] + (dx * cut) / cuts, xy[i - 1] + (dy * cut) / cuts];
          const key = cellKey(this.#cell(x + dx / cuts / 2), this.#cell(y + dy / cuts / 2));
          const cell = this.#cells.get(key) ?? [];
          cell.push(x, y, dx / length, dy / length, length / cuts, along, path);
          this.#cells.set(key, cell);
        }
      }
      this.lengths.push(along);
    }
  }

  /** Each path's nearest pass within `sizes` of the pose, going its way. A pose with no direction takes any. */
  passes(pose: Pose, sizes: number, leastCosine = SAME_WAY): Pass[] {
    const { x, y, dx, dy } = pose;
    const size = sizeAt(this.#scale, x, y);
    const reach = (sizes + LONGEST_SEGMENT / 2) * size;
    const directed = dx !== 0 || dy !== 0;
    const found: Pass[] = [];
    // A wild coordinate has a wild size, and nothing near it.
    if (reach > 100 * this.#cellSize) return found;
    const [lastColumn, lastRow] = [this.#cell(x + reach), this.#cell(y + reach)];
    for (let column = this.#cell(x - reach); column <= lastColumn; column++) {
      for (let row = this.#cell(y - reach); row <= lastRow; row++) {
        const cell = this.#cells.get(cellKey(column, row));
        for (let i = 0; cell && i < cell.length; i += FIELDS) {
          const cosine = directed ? cell[i + DX] * dx + cell[i + DY] * dy : 1;
          if (cosine < leastCosine) continue;
          const px = x - cell[i + X];
          const py = y - cell[i + Y];
          const ahead = px * cell[i + DX] + py * cell[i + DY];
          const onSegment = Math.min(cell[i + LENGTH], Math.max(0, ahead));
          const offset = (py * cell[i + DX] - px * cell[i + DY]) / size;
          const distance = norm(offset, (ahead - onSegment) / size);
          const path = cell[i + PATH];
          const slot = this.#slots[path];
          if (distance > (slot ? found[slot - 1].distance : sizes)) continue;
          const mismatch = Math.sqrt(distance ** 2 + 2 * (1 - cosine) * SIZES_PER_RADIAN ** 2);
          const pass = { path, distance, offset, mismatch, along: cell[i + ALONG] + onSegment / size };
          if (slot) found[slot - 1] = pass;
          else this.#slots[path] = found.push(pass);
        }
      }
    }
    for (const { path } of found) this.#slots[path] = 0;
    return found;
  }

  /** Whether a path goes the pose's way within `sizes`. It is quick when one does, as for nearly all traffic. */
  touches(pose: Pose, sizes: number, leastCosine = SAME_WAY): boolean {
    const { x, y, dx, dy } = pose;
    const reach = sizes * sizeAt(this.#scale, x, y);
    const cell = this.#cells.get(cellKey(this.#cell(x), this.#cell(y))) ?? [];
    for (let i = 0; i < cell.length; i += FIELDS) {
      if (cell[i + DX] * dx + cell[i + DY] * dy < leastCosine) continue;
      const px = x - cell[i + X];
      const py = y - cell[i + Y];
      const ahead = px * cell[i + DX] + py * cell[i + DY];
      if (ahead >= 0 && ahead <= cell[i + LENGTH] && Math.abs(py * cell[i + DX] - px * cell[i + DY]) <= reach)
        return true;
    }
    return this.passes(pose, sizes, leastCosine).length > 0;
  }

  #cell(coordinate: number): number {
    return (coordinate / this.#cellSize) | 0;
  }
}

/** Cells 32,768 apart share a key, which costs only time. */
const cellKey = (column: number, row: number): number => ((column & 0x7fff) << 15) | (row & 0x7fff);
