// A shape is one track's points, x0, y0, x1, y1, … A typical track is the mean shape of a group of similar ones.

/**
 * Tracks on one path start and end in different places, which slides their points along it. So up to `SLACK` of the
 * path's length, a squared slide counts for `SLIDE_WEIGHT` of a squared step aside. Beyond that it counts in full,
 * which exposes a track that runs the wrong way.
 */
const SLIDE_WEIGHT = 0.05;
const SLACK = 0.2;

// One row for each point of a typical track: its position and its unit heading.
const [X, Y, HEADING_X, HEADING_Y, ROW] = [0, 1, 2, 3, 4];

/** The mean of some shapes, and how far from it they usually are. */
export interface TypicalTrack {
  readonly shape: Float32Array;
  readonly width: number;
}

/** The distance from the shape at index `at` of `shapes` to the nearest typical track, in that track's widths. */
export type Distance = (shapes: Float32Array, at: number) => number;

/** The points that are compared: evenly spaced among a shape's `points`, as offsets into it. */
export function stationsOf(points: number, stations: number): Int32Array {
  return Int32Array.from({ length: stations }, (_, i) => 2 * Math.round((i * (points - 1)) / (stations - 1)));
}

/** Measures shapes of `points` points, which may be more than the typical tracks have. */
export function distanceTo(typical: readonly TypicalTrack[], points = typical[0].shape.length / 2): Distance {
  const stations = typical[0].shape.length / 2;
  const order = spreadOut(stations);
  const evenly = stationsOf(points, stations);
  const offsets = Int32Array.from(order, (station) => evenly[station]);
  const rows = Float64Array.from(typical.flatMap(({ shape }) => order.flatMap((station) => rowOf(shape, station))));
  const slacks = Float64Array.from(typical, ({ shape }) => SLACK * lengthOf(shape));
  const weights = Float64Array.from(typical, ({ width }) => 1 / (stations * width * width));
  const firstCosts = new Float64Array(typical.length);

  const costAt = (row: number, x: number, y: number, slack: number): number => {
    const dx = x - rows[row + X];
    const dy = y - rows[row + Y];
    const along = dx * rows[row + HEADING_X] + dy * rows[row + HEADING_Y];
    const aside = dx * rows[row + HEADING_Y] - dy * rows[row + HEADING_X];
    const excess = Math.abs(along) - slack;
    // The positive part of `excess`, doubled, with no branch to mispredict.
    const beyond = excess + Math.abs(excess);
    return aside * aside + SLIDE_WEIGHT * along * along + 0.25 * beyond * beyond;
  };

  /** The whole cost of one typical track, or `bound` as soon as it is sure to be no less. */
  const finish = (track: number, shapes: Float32Array, at: number, bound: number): number => {
    let cost = firstCosts[track];
    for (let i = 1; i < stations && cost < bound; i++) {
      const point = at + offsets[i];
      cost += weights[track] * costAt((track * stations + i) * ROW, shapes[point], shapes[point + 1], slacks[track]);
    }
    return Math.min(cost, bound);
  };

  return (shapes, at) => {
    const x = shapes[at + offsets[0]];
    const y = shapes[at + offsets[0] + 1];
    let likeliest = 0;
    let least = Infinity;
    for (let track = 0; track < firstCosts.length; track++) {
      const cost = weights[track] * costAt(track * stations * ROW, x, y, slacks[track]);
      firstCosts[track] = cost;
      if (cost < least) {
        least = cost;
        likeliest = track;
      }
    }
    let best = finish(likeliest, shapes, at, Infinity);
    for (let track = 0; track < firstCosts.length; track++) {
      if (firstCosts[track] < best && track !== likeliest) best = finish(track, shapes, at, best);
    }
    return Math.sqrt(best);
  };
}

/** The stations from both ends inwards, since paths differ most at their ends and the search can then stop soonest. */
function spreadOut(stations: number): number[] {
  return Array.from({ length: stations }, (_, i) => (i % 2 === 0 ? stations - 1 - i / 2 : (i - 1) / 2));
}

function rowOf(shape: Float32Array, station: number): number[] {
  const before = Math.max(0, 2 * station - 2);
  const after = Math.min(shape.length - 2, 2 * station + 2);
  const dx = shape[after] - shape[before];
  const dy = shape[after + 1] - shape[before + 1];
  const length = Math.sqrt(dx * dx + dy * dy);
  return [shape[2 * station], shape[2 * station + 1], ...(length > 0 ? [dx / length, dy / length] : [1, 0])];
}

function lengthOf(shape: Float32Array): number {
  let length = 0;
  for (let i = 2; i < shape.length; i += 2)
    length += Math.sqrt((shape[i] - shape[i - 2]) ** 2 + (shape[i + 1] - shape[i - 1]) ** 2);
  return length;
}
