import type { UncountedReason } from "../vehicle.js";
import type { Chain } from "./chain.js";
import { roadUserOf, winner } from "./classes.js";
import { poseOf } from "./link-cost.js";
import { norm, reachInSizes } from "./polyline.js";
import { type Scale, sizeAt } from "./scale.js";

/** Anything that gets less far than this from where it began, in sizes, has not driven. */
const MOVED_SIZES = 1.5;
/** Something that stays put for less time than this was never there. */
const FLICKER_SECONDS = 3;
/** How near two tracks are, in sizes, when they are on the same vehicle; and when one is its rider. */
const DUPLICATE_SIZES = 0.15;
const RIDER_SIZES = 0.5;
/** The share of its time in motion that a track must spend so near. */
const CARRIED_SHARE = 0.7;

/** Notes, for each moving chain, whether it now sits on another that outranks it: a two-wheeler, or an older track. */
export function tallyCarried(chains: readonly Chain[], scale: Scale): void {
  const moving = chains.flatMap((chain) => {
    const motion = chain.trail.motion(chain.trail.t.length - 1, -1);
    const { dx, dy } = poseOf(motion, scale);
    return dx === 0 && dy === 0 ? [] : [{ chain, motion, name: winner(chain.votes) }];
  });
  for (const [i, { chain, motion, name }] of moving.entries()) {
    const size = sizeAt(scale, motion.x, motion.y);
    const carries = ({ motion: other, name: otherName }: (typeof moving)[number], j: number): boolean => {
      const rides = name === "pedestrian" && (otherName === "bicycle" || otherName === "motorcycle");
      if (!rides && (j >= i || name === "pedestrian" || otherName === "pedestrian")) return false;
      const lag = motion.t - other.t;
      const apart = norm(other.x + lag * other.vx - motion.x, other.y + lag * other.vy - motion.y);
      return apart < (rides ? RIDER_SIZES : DUPLICATE_SIZES * Math.min(1, Math.exp(motion.bulk))) * size;
    };
    chain.movingTicks++;
    if (moving.some(carries)) chain.carriedTicks++;
  }
}

/** Why a finished chain is no vehicle of its own, or null if it is one. */
export function noiseReason(chain: Chain, scale: Scale): UncountedReason | null {
  const roadUser = roadUserOf(winner(chain.votes));
  if (roadUser === "other") return "not-traffic";
  if (chain.carriedTicks > CARRIED_SHARE * chain.movingTicks) return roadUser === "pedestrian" ? "rider" : "duplicate";
  if (reachInSizes(chain.shape.xy, scale) >= (roadUser === "pedestrian" ? MOVED_SIZES / 3 : MOVED_SIZES)) {
    return roadUser === "pedestrian" ? "pedestrian" : null;
  }
  return chain.trail.end - chain.trail.start < FLICKER_SECONDS ? "false-detection" : "parked";
}
