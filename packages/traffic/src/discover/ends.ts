import { type Pass, PathIndex } from "../repair/path-index.js";
import { firstPose, lastPose, type Polyline, type Pose, poseAt } from "../repair/polyline.js";
import { type Scale, sizeAt } from "../repair/scale.js";

/** Tracks within this many sizes of each other are on the same stretch of road. */
const ROAD_SIZES = 1;
/** A track carries on from a place if it has this many sizes still to go. */
const ONWARD_SIZES = 2;
/** How far ahead, in sizes, to look for traffic that comes out from behind something. */
const LOOK_AHEAD_SIZES = [2, 4];
/** An end is at the edge of the view if no more than this share of the traffic there carries on. */
const ONWARD_SHARE = 0.25;
/** The nearest tracks that are asked which way the traffic goes, and where to. */
const NEIGHBOURS = 12;
/** The points over which the road's direction is measured: enough to outweigh the hook at a picture's edge. */
const ROAD_POINTS = 8;

export type Side = "entry" | "exit";

/** The start (`entry`) or the end (`exit`) of a track. Its direction is the road's, pointing away from the junction. */
export interface End extends Pose {
  readonly track: number;
  readonly side: Side;
  /** Whether traffic as a whole begins or ends here, and not just this track. */
  readonly atEdge: boolean;
  /** The nearest tracks that go on beyond it, the nearest first. */
  readonly carriers: readonly Pass[];
}

/** Both ends of every track: those of track `i` are at `2 * i` and `2 * i + 1`. */
export function findEnds(tracks: readonly Polyline[], scale: Scale): End[] {
  const index = new PathIndex(tracks, scale);
  return tracks.flatMap((line, track) =>
    (["entry", "exit"] as const).map((side): End => {
      const [poseOf, outward] = side === "entry" ? [firstPose, -1] : [lastPose, 1];
      const pose = poseOf(line, 3);
      const beyond = ({ path, along }: Pass): number => (side === "entry" ? along : index.lengths[path] - along);
      const here = index.passes(pose, ROAD_SIZES);
      const step = outward * sizeAt(scale, pose.x, pose.y);
      const ahead = LOOK_AHEAD_SIZES.flatMap((sizes) =>
        index.passes({ ...pose, x: pose.x + sizes * step * pose.dx, y: pose.y + sizes * step * pose.dy }, ROAD_SIZES),
      );
      const stopping = new Set(here.filter((pass) => beyond(pass) < ONWARD_SIZES).map(({ path }) => path));
      const goingOn = (passes: Pass[]): Pass[] =>
        passes.filter(({ path }) => !stopping.has(path) && path !== track).sort((a, b) => a.distance - b.distance);
      const [near, far] = [goingOn(here), goingOn(ahead)];
      const onward = new Set([...near, ...far].map(({ path }) => path)).size;
      const atEdge = onward <= ONWARD_SHARE * (onward + stopping.size) && !isAgainstTraffic(line, side, index);
      const road = poseOf(line, Math.max(3, Math.min(ROAD_POINTS, Math.floor(line.length / 8))));
      const carriers = (near.length > 0 ? near : far).slice(0, NEIGHBOURS);
      return { x: pose.x, y: pose.y, dx: outward * road.dx, dy: outward * road.dy, track, side, atEdge, carriers };
    }),
  );
}

/** A wrong-way driver's ends must not make an entry of an exit. */
function isAgainstTraffic(line: Polyline, side: Side, index: PathIndex): boolean {
  const inward = Math.min(3, line.length >> 2);
  const pose = poseAt(line, side === "entry" ? inward : line.length / 2 - 1 - inward, 1, 1);
  const opposite = index.passes({ ...pose, dx: -pose.dx, dy: -pose.dy }, ROAD_SIZES / 2);
  if (opposite.length < NEIGHBOURS) return false;
  const reach = opposite.sort((a, b) => a.distance - b.distance)[NEIGHBOURS - 1].distance;
  return index.passes(pose, reach).length <= 2;
}
