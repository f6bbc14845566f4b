import { quantile } from "../quantile.js";
import type { Pass, PathIndex } from "../repair/path-index.js";
import { firstPose, lastPose, type Polyline, type Pose, poseAt } from "../repair/polyline.js";
import { type Scale, sizeAt } from "../repair/scale.js";

/** Tracks within this many sizes of each other are on the same stretch of road. */
const ROAD_SIZES = 1;
/** A track carries on from a place if it has this share of a long track still to go: distant traffic fades out slowly. */
const ONWARD_LENGTH = 0.2;
/** How far ahead, in sizes, to look for traffic that comes out from behind something. */
const LOOK_AHEAD_SIZES = [2, 4];
/** Where that finds none, a wider search further on still shows where a hidden vehicle may have gone. */
const SEARCH_SIZES = [1.5, 3, 6, 9];
const SEARCH_SPREAD = 0.3;
const SEARCH_COSINE = 0.5;
/** An end is at the edge of the view if no more than this share of the traffic there carries on. */
const ONWARD_SHARE = 0.25;
/** The nearest tracks that are asked which way the traffic goes, and where to. */
const NEIGHBOURS = 12;
/** The points over which the road's direction is measured: enough to outweigh the hook at a picture's edge. */
const ROAD_POINTS = 6;

export type Side = "entry" | "exit";

/** The start (`entry`) or the end (`exit`) of a track. Its direction is the road's, pointing away from the junction. */
export interface End extends Pose {
  readonly track: number;
  readonly side: Side;
  /** Whether traffic as a whole begins or ends here, and not just this track. */
  readonly atEdge: boolean;
  readonly againstTraffic: boolean;
  /** The nearest tracks that go on beyond it, the nearest first. */
  readonly carriers: readonly Pass[];
  /** Whether most of them go a long way, or other traffic drives through the place. */
  readonly roadGoesOn: boolean;
}

/** Both ends of every track: those of track `i` are at `2 * i` and `2 * i + 1`. */
export function findEnds(tracks: readonly Polyline[], index: PathIndex, scale: Scale): End[] {
  const onwardSizes = ONWARD_LENGTH * quantile(index.lengths, 0.75);
  return tracks.flatMap((line, track) =>
    (["entry", "exit"] as const).map((side): End => {
      const [poseOf, outward] = side === "entry" ? [firstPose, -1] : [lastPose, 1];
      const pose = poseOf(line, 3);
      const beyond = ({ path, along }: Pass): number => (side === "entry" ? along : index.lengths[path] - along);
      const here = index.passes(pose, ROAD_SIZES);
      const step = outward * sizeAt(scale, pose.x, pose.y);
      const beyondBy = (sizes: number): Pose => ({
        ...pose,
        x: pose.x + sizes * step * pose.dx,
        y: pose.y + sizes * step * pose.dy,
      });
      const ahead = LOOK_AHEAD_SIZES.flatMap((sizes) =>
        index.passes(beyondBy(sizes), ROAD_SIZES).filter((pass) => sizes + beyond(pass) >= onwardSizes),
      );
      const search = (): Pass[] =>
        SEARCH_SIZES.flatMap((sizes) =>
          index.passes(beyondBy(sizes), ROAD_SIZES + SEARCH_SPREAD * sizes, SEARCH_COSINE),
        );
      const stopping = new Set(here.filter((pass) => beyond(pass) < onwardSizes).map(({ path }) => path));
      const onward = new Set([...here, ...ahead].map(({ path }) => path).filter((path) => !stopping.has(path))).size;
      const againstTraffic = isAgainstTraffic(line, side, index);
      const atEdge = onward <= ONWARD_SHARE * (onward + stopping.size) && !againstTraffic;
      const road = poseOf(line, Math.max(3, Math.min(ROAD_POINTS, Math.floor(line.length / 8))));
      const others = (passes: Pass[]): Pass[] =>
        passes.filter((pass) => pass.path !== track && beyond(pass) > ROAD_SIZES / 2);
      const found = others(here).length > 0 ? others(here) : others(search());
      const carriers = found.sort((a, b) => a.mismatch - b.mismatch).slice(0, NEIGHBOURS);
      const isMidway = ({ path, along }: Pass): boolean => Math.min(along, index.lengths[path] - along) > onwardSizes;
      const roadGoesOn =
        2 * carriers.filter((pass) => beyond(pass) > onwardSizes / 2).length > carriers.length ||
        (atEdge && index.passes(pose, ROAD_SIZES / 2, -1).filter(isMidway).length > NEIGHBOURS / 3);
      return {
        x: pose.x,
        y: pose.y,
        dx: outward * road.dx,
        dy: outward * road.dy,
        track,
        side,
        atEdge,
        againstTraffic,
        carriers,
        roadGoesOn,
      };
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
