import type { Chain } from "./chain.js";
import { roadUserOf, winner } from "./classes.js";
import { coastingCost, followingCost, poseOf } from "./link-cost.js";
import type { Pass, PathIndex } from "./path-index.js";
import { lastPose } from "./polyline.js";
import type { Scale } from "./scale.js";
import type { Motion } from "./trail.js";

/** The longest gap that is bridged by motion alone, and the longest wait that is bridged along a known path. */
export const COASTING_SECONDS = 8;
export const HIDDEN_SECONDS = 120;
/** A tracker often starts the new id a moment before it drops the old. */
const OVERLAP_SECONDS = 1;
/** What it costs to leave a track that ends, or one that starts, unjoined: within the view, and at its edge. */
const LOOSE_COST = 4.5;
const EDGE_COST = 0;
/** Both, while the paths and so the edges are unknown. */
const BLIND_COST = 1.5;
/** The tracker's own word that two pieces are one object. */
const SAME_ID_BONUS = 6;
const OTHER_CLASS_COST = 1.5;
/** A track's end lies on the paths within this many sizes, and at the edge if most of them end within `EDGE_SIZES`. */
const ON_PATH_SIZES = 0.8;
const EDGE_SIZES = 1.5;

/** The start or the end of a chain. */
interface Tip {
  readonly motion: Motion;
  readonly passes: ReadonlyMap<number, Pass>;
  readonly atEdge: boolean;
  readonly class: string;
  /** The trail's length when this was measured. */
  readonly points: number;
}

/** Decides which chain continues which. */
export class Rejoiner {
  readonly #scale: Scale;
  readonly #paths: PathIndex | undefined;
  readonly #ends = new WeakMap<Chain, Tip>();

  constructor(scale: Scale, paths?: PathIndex) {
    this.#scale = scale;
    this.#paths = paths;
  }

  /** How long after its end a chain may still be continued. */
  patience(chain: Chain): number {
    const end = this.#end(chain);
    const mayBeWaiting = end.passes.size > 0 && !end.atEdge && chain.shape.t.length > 1;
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

    let cost = seconds <= COASTING_SECONDS ? coastingCost(end.motion, start.motion, this.#scale) : Infinity;
    const mayFollow = seconds > 0 && !onFoot(end) && (seconds <= COASTING_SECONDS || next.shape.t.length > 1);
    for (const pass of mayFollow ? start.passes.values() : []) {
      const earlier = end.passes.get(pass.path);
      if (!earlier) continue;
      const stretch = { along: pass.along - earlier.along, drift: pass.offset - earlier.offset };
      cost = Math.min(cost, followingCost(end.motion, start.motion, stretch, this.#scale));
    }
    const loose = ({ atEdge }: Tip): number => (this.#paths ? (atEdge ? EDGE_COST : LOOSE_COST) : BLIND_COST);
    const trust = sameId ? (next.cutOff ? SAME_ID_BONUS / 3 : SAME_ID_BONUS) : 0;
    return loose(end) + loose(start) + trust - cost - (end.class === start.class ? 0 : OTHER_CLASS_COST);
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
    const moving = poseOf(motion, this.#scale);
    const standing = moving.dx === 0 && moving.dy === 0;
    const pose =
      standing && side === "end" && chain.shape.t.length > 1
        ? { ...lastPose(chain.shape.xy), x: motion.x, y: motion.y }
        : moving;
    const passes = paths?.passes(pose, ON_PATH_SIZES) ?? [];
    const beyond = ({ path, along }: Pass): number => (side === "start" ? along : (paths?.lengths[path] ?? 0) - along);
    return {
      motion,
      passes: new Map(passes.map((pass) => [pass.path, pass])),
      atEdge: 2 * passes.filter((pass) => beyond(pass) < EDGE_SIZES).length > passes.length,
      class: winner(chain.votes),
      points: chain.trail.t.length,
    };
  }
}
