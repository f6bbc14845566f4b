import { fromPoints, type Random, type Trajectory } from "@trajnet/preprocess";

/** Tracks through some corners, ten points to a side. Each is shifted by `scatter` and each point by `noise`, at random. */
export function drawTracks(
  random: Random,
  count: number,
  corners: number[][],
  { label = "", scatter = 0.5, noise = 0.05 } = {},
) {
  return Array.from({ length: count }, (_, n) => {
    const shift = [scatter * random.normal(), scatter * random.normal()];
    const points = Array.from({ length: 10 * (corners.length - 1) + 1 }, (_, i) => {
      const side = Math.min(Math.floor(i / 10), corners.length - 2);
      const [from, to] = corners.slice(side);
      return shift.map(
        (by, axis) => from[axis] + (i / 10 - side) * (to[axis] - from[axis]) + by + noise * random.normal(),
      );
    });
    return fromPoints(points, { id: `${label}${n}`, label });
  });
}

export const reversed = (track: Trajectory): Trajectory => ({
  ...track,
  xy: track.xy.map((_, i) => track.xy[track.xy.length - 2 - i + 2 * (i % 2)]),
});

// biome-ignore format: one way a line
export const WAYS = {
  east: [[0, 50], [100, 50]],
  nextLane: [[0, 53.5], [100, 53.5]],
  west: [[100, 50], [0, 50]],
  turn: [[0, 50], [50, 50], [50, 100]],
  south: [[40, 100], [40, 0]],
  swerve: [[0, 50], [40, 50], [50, 42], [60, 50], [100, 50]],
};
