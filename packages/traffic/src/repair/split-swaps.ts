import { Chain } from "./chain.js";
import { coastingCost } from "./link-cost.js";
import { norm } from "./polyline.js";
import { type Scale, sizeAt } from "./scale.js";
import { type Trail, VELOCITY_SECONDS } from "./trail.js";

/** A step that costs this much as a link is cut. Cutting too often is harmless, since rejoining mends it. */
const SWAP_COST = 2;
/** Only a step this many sizes from where the last one led, beyond its jitter, is worth costing. */
const SUSPECT_SIZES = 0.12;
/** The most that tyres give, in sizes a second squared. At a low frame rate, a turn alone takes a step far off. */
const GRIP = 3;

/**
 * Looks through a chain's new points for a step that no vehicle could make, which is where the tracker moved its id to
 * another. Cuts the chain there, and returns what follows.
 */
export function splitSwap(chain: Chain, scale: Scale): Chain | undefined {
  const { trail } = chain;
  const ready = chain.live ? trail.end - VELOCITY_SECONDS : trail.end;
  let [worst, worstCost] = [0, SWAP_COST];
  let i = Math.max(2, chain.checked);
  for (; i < trail.t.length - 1 && (worst ? i <= worst + 2 : trail.t[i] <= ready); i++) {
    if (!isSuspect(trail, i, scale)) continue;
    const cost = coastingCost(trail.motion(i - 1, -1), trail.motion(i, 1), scale);
    if (cost > worstCost) [worst, worstCost] = [i, cost];
  }
  chain.checked = i;
  const piece = chain.lastPiece;
  if (!worst || trail.t[worst] <= piece.start) return undefined;

  const rest = new Chain({ ...piece, start: trail.t[worst] }, trail.cut(worst));
  rest.live = chain.live;
  for (const name of chain.votes.keys()) rest.votes.set(name, (chain.votes.get(name) ?? 0) / (worst + 1e3));
  piece.end = trail.end;
  chain.live = false;
  return rest;
}

function isSuspect({ t, x, y }: Trail, i: number, scale: Scale): boolean {
  const share = Math.min(2, (t[i] - t[i - 1]) / (t[i - 1] - t[i - 2]));
  const miss = norm(x[i] - x[i - 1] - share * (x[i - 1] - x[i - 2]), y[i] - y[i - 1] - share * (y[i - 1] - y[i - 2]));
  return miss > Math.max(SUSPECT_SIZES + 3 * scale.jitter, GRIP * scale.stepSeconds ** 2) * sizeAt(scale, x[i], y[i]);
}
