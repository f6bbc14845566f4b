import { median } from "../quantile.js";
import type { Chain } from "./chain.js";
import { roadUserOf, winner } from "./classes.js";
import { coastingCost, followingCost, poseOf, standingCost } from "./link-cost.js";
import { type Pass, type PathIndex, SAME_WAY } from "./path-index.js";
import { firstPose, lastPose, type Pose, sizesBetween } from "./polyline.js";
import type { Scale } from "./scale.js";
import type { Motion } from "./trail.js";

/** The longest gap that is bridged by motion alone, and the longest wait that is bridged along a known path. */
export const COASTING_SECONDS = 8;
const HIDDEN_SECONDS = 120;
/** A tracker often starts the new id a moment before it drops the old. */
const OVERLAP_SECONDS = 1;
/**
 * What it costs to leave a track's end, or its start, unjoined at the edge of the view. Within the view it costs this
 * much more than the surprise of a loose end: a tracker that leaves many offers many that fit by chance.
 */
const EDGE_COST = -1;
const LOOSE_COST = 1;
const MOST_LOOSE_COST = 4.5;
/** Both, while the paths and so the edges are unknown. */
const BLIND_COST = 2.5;
/** The tracker's own word that two pieces are one object. */
const SAME_ID_BONUS = 6;
/** Two ends within this many sizes are at the same place in a queue. */
const STANDING_SIZES = 1.5;
/** Something that stands for less time than this is no sign of a vehicle that was lost long ago. */
const BRIEF_SECONDS = 1.5;
/** What it costs to join two tracks whose classes differ, and to join over a distance one that never moved. */
const OTHER_CLASS_COST = 1.5;
const UNMOVED_COST = 2;
/** A track's end lies on the paths within this many sizes. */
const ON_PATH_SIZES = 0.8;
/** The share of a path's length, at each end, over which the edge gives way to the inside. */
const EDGE_SHARE = 0.12;

/** What a site knows of its roads. */
export interface Roads {
  readonly paths: PathIndex;
  /** The share of tracks' ends that are still within the view after rejoining. */
  readonly looseEnds: number;
}

/** The start or the end of a chain. */
interface Tip {
  readonly motion: Motion;
  readonly pose: Pose;
  readonly passes: ReadonlyMap<number, Pass>;
  /** From 0 at the edge of the view to 1 well inside it. */
  readonly depth: number;
  /** Whether it has moved enough to have a direction. */
  readonly directed: boolean;
  readonly class: string;
  /** The trail's length when this was measured. */
  readonly points: number;
}

/** Decides which chain continues which. */
export class Rejoiner {
  readonly #scale: Scale;
  readonly #paths: PathIndex | undefined;
  readonly #looseCost: number;
  readonly #ends = new WeakMap<Chain, Tip>();

  constructor(scale: Scale, roads?: Roads) {
    this.#scale = scale;
    this.#paths = roads?.paths;
    this.#looseCost = Math.min(MOST_LOOSE_COST, LOOSE_COST - Math.log(roads?.looseEnds ?? 1));
  }

  /** How long after its end a chain may still be continued. */
  patience(chain: Chain): number {
    const end = this.#end(chain);
    const mayBeWaiting = end.depth > 0.5 && chain.shape.t.length > 1;
    return mayBeWaiting ? HIDDEN_SECONDS : COASTING_SECONDS;
  }

  /** The chain that each of `starts` continues, if any. The likeliest pairs are made first. */
  match(ended: readonly Chain[], starts: readonly Chain[]): Map<Chain, Chain> {
    const pairs = starts.flatMap((next) => {
      const start = this.#tip(next, next.trail.motion(0, 1), "start");
      return ended
        .filter(({ trail }) => trail.start < next.trail.start && trail.end < next.trail.end)
        .map((chain) => ({ chain, next, gain: this.#gain(chain, next, start) }))
        .filter(({ gain }) => gain > 0);
    });
    const before = new Map<Chain, Chain>();
    const taken = new Set<Chain>();
    for (const { chain, next } of pairs.sort((a, b) => b.gain - a.gain)) {
      if (taken.has(chain) || before.has(next)) continue;
      taken.add(chain);
      before.set(next, chain);
    }
    return before;
  }

  /** How much likelier the two are as one vehicle than as two, as a logarithm. */
  #gain(chain: Chain, next: Chain, start: Tip): number {
    const end = this.#end(chain);
    const seconds = start.motion.t - end.motion.t;
    if (seconds < -OVERLAP_SECONDS || seconds > this.patience(chain)) return 0;
    const onFoot = (tip: Tip): boolean => roadUserOf(tip.class) === "pedestrian";
    const [from, to] = [chain.lastPiece, next.pieces[0]];
    const sameId = from.id === to.id;
    if (onFoot(end) !== onFoot(start) && !sameId) return 0;

    const apart = sizesBetween(this.#scale, end.motion.x, end.motion.y, start.motion.x, start.motion.y);
    const far = apart >= STANDING_SIZES;
    // False detections flicker all over the picture, and a chain of them would look like a journey.
    if (far && !sameId && chain.shape.t.length < 2 && next.shape.t.length < 2) return 0;
    if (seconds > COASTING_SECONDS && !sameId && !start.directed && next.trail.end - next.trail.start < BRIEF_SECONDS)
      return 0;
    // What comes in where another has just gone out is not that one turned round. With no paths, any place may be such.
    const opposed = end.pose.dx * start.pose.dx + end.pose.dy * start.pose.dy < -SAME_WAY;
    if (opposed && !sameId && (!this.#paths || Math.min(end.depth, start.depth) < 1)) return 0;
    const unmoved = far && !(end.directed && start.directed) ? UNMOVED_COST : 0;

    let cost = apart < 2 * STANDING_SIZES ? standingCost(end.motion, start.motion, this.#scale) : Infinity;
    if (seconds <= COASTING_SECONDS) cost = Math.min(cost, coastingCost(end.motion, start.motion, this.#scale));
    // Some trackers write nothing for an object while it stands.
    if (sameId && !next.cutOff && !far) cost = Math.min(cost, 0);
    const mayFollow = seconds > 0 && !onFoot(end) && (seconds <= COASTING_SECONDS || next.shape.t.length > 1);
    for (const pass of mayFollow ? start.passes.values() : []) {
      const earlier = end.passes.get(pass.path);
      if (!earlier) continue;
      const stretch = { along: pass.along - earlier.along, drift: pass.offset - earlier.offset };
      cost = Math.min(cost, followingCost(end.motion, start.motion, stretch, this.#scale));
    }
    const loose = ({ depth }: Tip): number =>
      this.#paths ? EDGE_COST + depth * (this.#looseCost - EDGE_COST) : BLIND_COST;
    const trust = sameId ? (next.cutOff ? SAME_ID_BONUS / 3 : SAME_ID_BONUS) : 0;
    return loose(end) + loose(start) + trust - cost - unmoved - (end.class === start.class ? 0 : OTHER_CLASS_COST);
  }

  #end(chain: Chain): Tip {
    const known = this.#ends.get(chain);
    const points = chain.trail.t.length;
    if (known?.points === points) return known;
    const end = this.#tip(chain, chain.trail.motion(points - 1, -1), "end");
    this.#ends.set(chain, end);
    return end;
  }

  #tip(chain: Chain, motion: Motion, side: "start" | "end"): Tip {
    const paths = this.#paths;
    const { xy } = chain.shape;
    // The shape's direction survives a stop, and the hook that a box makes as the picture's edge clips it.
    const heading = xy.length > 2 ? (side === "end" ? lastPose : firstPose)(xy, 3) : poseOf(motion, this.#scale);
    const pose = { ...heading, x: motion.x, y: motion.y };
    const directed = pose.dx !== 0 || pose.dy !== 0;
    const passes = paths?.passes(pose, ON_PATH_SIZES) ?? [];
    // Off the paths, or with no direction, either end of the paths nearby is the edge.
    const either = !directed || passes.length === 0;
    const around = either ? (paths?.passes(pose, ON_PATH_SIZES, -1) ?? []) : passes;
    const left = around.map(({ path, along }) => {
      const share = along / (paths?.lengths[path] ?? 1);
      return either ? Math.min(share, 1 - share) : side === "start" ? share : 1 - share;
    });
    return {
      motion,
      passes: new Map(passes.map((pass) => [pass.path, pass])),
      depth: left.length > 0 ? Math.min(1, median(left) / EDGE_SHARE) : 1,
      pose,
      directed,
      class: winner(chain.votes),
      points: chain.trail.t.length,
    };
  }
}
