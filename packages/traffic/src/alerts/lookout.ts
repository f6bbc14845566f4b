import type { Assigner } from "../count/assign.js";
import type { Chain } from "../repair/chain.js";
import { roadUserOf, winner } from "../repair/classes.js";
import type { Pass } from "../repair/path-index.js";
import { lastPose, type Pose, poseAt, sizesBetween } from "../repair/polyline.js";
import type { Movement } from "../site/layout.js";
import type { Site } from "../site.js";
import type { AlertKind } from "./alert.js";
import { FACING_POINTS, inSameQueue } from "./stops.js";
import { OFF_PATH_POINTS } from "./stray.js";

/** Fewer vehicles than this don't show what is usual: lanes and turns that exist may have gone unused. */
const LEAST_VEHICLES = 100;
/** A vehicle this near a path that goes its way, in sizes, is in lane. */
const IN_LANE_SIZES = 0.12;
/** It is against the traffic where the oncoming paths are this near, and several times nearer than any its way. */
const ONCOMING_SIZES = 0.5;
const ONCOMING_RATIO = 2.5;
const ONCOMING_COSINE = 0.85;
/** It takes this many vehicles, all going one way, to show that a lane is one-way. */
const ONCOMING_VEHICLES = 10;
/** It is off the paths at this many times as far from those going its way as ordinary traffic strays, and this many sizes. */
const OFF_PATH_RATIO = 3;
const OFF_PATH_SIZES = 0.3;
/** It is on the road within this many sizes of a path. */
const ROAD_SIZES = 0.8;
/** How many points of its shape, at half a size each, it takes: more than a tracker's slip or a swerve lasts. */
const WRONG_WAY_POINTS = 8;

/** A track that was lost this recently, and this near in sizes, may be the same driver's. */
const LOST_SECONDS = 3;
const LOST_SIZES = 8;
/** A stop is longer than giving way, or letting someone cross, takes. */
const STOPPED_SECONDS = 20;
/** Vehicles that stop within this many seconds of each other stop for the same reason. */
const QUEUEING_SECONDS = 2;
/** A movement is unusual below this share of the traffic; a U-turn, below a larger one. */
const UNUSUAL_SHARE = 0.001;
const UNUSUAL_U_TURN_SHARE = 0.01;

interface Watch {
  /** The next point of the shape to judge. */
  next: number;
  /** Each rises by one at a point of its kind, and falls at an ordinary one. */
  wrongWay: number;
  offPath: number;
  /** How many of the points off its own paths were off all others too. */
  offRoad: number;
  /** The point at which it had been off the paths for long enough, and whether it has ever been on them. */
  leftAt?: number;
  touched: boolean;
  /** When it was last next to another standing vehicle. */
  queuedAt: number;
}

export interface Sighting {
  readonly kind: AlertKind;
  /** The point of the chain's shape. */
  readonly point: number;
}

/** Watches vehicles for what a person should look at. */
export class Lookout {
  readonly #site: Site;
  readonly #assigner: Assigner;
  readonly #vehicles: number;
  readonly #offPathSizes: number;
  readonly #watches = new WeakMap<Chain, Watch>();

  constructor(site: Site, assigner: Assigner) {
    this.#site = site;
    this.#assigner = assigner;
    this.#vehicles = site.routes.reduce((sum, { vehicles }) => sum + vehicles, 0);
    this.#offPathSizes = Math.max(OFF_PATH_SIZES * site.scale.flattening, OFF_PATH_RATIO * site.stray);
  }

  /** What the chain has done since it was last looked at. `chains` are all that are in view. */
  look(chain: Chain, chains: readonly Chain[]): Sighting[] {
    const { xy, t } = chain.shape;
    if (t.length < 3 || roadUserOf(winner(chain.votes)) !== "motor") return [];
    const watch = this.#watches.get(chain) ?? this.#begin(chain, chains);
    const sightings: Sighting[] = [];
    // A point's direction needs the next point, unless there will be none.
    for (; watch.next < t.length - Number(chain.live); watch.next++) {
      const pose = poseAt(xy, watch.next, 1, 1);
      const kind = this.#judge(pose);
      watch.wrongWay = Math.max(0, watch.wrongWay + (kind === "wrong-way" ? 1 : kind ? 0 : -0.5));
      watch.offPath = Math.max(0, watch.offPath + (kind ? 1 : -1));
      if (watch.wrongWay >= WRONG_WAY_POINTS) sightings.push({ kind: "wrong-way", point: watch.next });
      // A new way through the junction crosses other paths all along, and is a movement, not a way off the road.
      const offRoad = kind === "off-path" && !this.#assigner.paths.touches(pose, this.#offPathSizes, -1);
      watch.offRoad = watch.offPath === 0 ? 0 : watch.offRoad + Number(offRoad);
      if (watch.offPath >= OFF_PATH_POINTS && 2 * watch.offRoad >= OFF_PATH_POINTS) watch.leftAt ??= watch.next;
      watch.touched ||= kind === undefined;
    }
    // Traffic that never touches the paths is on another road, in the background.
    if (watch.leftAt !== undefined && watch.touched && this.#vehicles >= LEAST_VEHICLES)
      sightings.push({ kind: "off-path", point: watch.leftAt });
    if (this.#isStranded(chain, chains, watch)) sightings.push({ kind: "stopped", point: t.length - 1 });
    return sightings;
  }

  /** What a finished movement is worth an alert for, if anything. */
  judgeMovement({ forbidden, vehicles, from, to }: Movement): AlertKind | undefined {
    if (forbidden) return "forbidden-movement";
    const unusual = vehicles <= (from === to ? UNUSUAL_U_TURN_SHARE : UNUSUAL_SHARE) * this.#vehicles;
    return unusual && this.#vehicles >= LEAST_VEHICLES ? "unusual-movement" : undefined;
  }

  /** Rejoining takes some seconds, so a new track starts with the suspicion of any that was just lost nearby. */
  #begin(chain: Chain, chains: readonly Chain[]): Watch {
    const [x, y] = chain.shape.xy;
    const leadsHere = ({ live, shape, trail }: Chain): boolean =>
      !live &&
      chain.trail.start - trail.end < LOST_SECONDS &&
      sizesBetween(this.#site.scale, x, y, shape.xy[shape.xy.length - 2], shape.xy[shape.xy.length - 1]) < LOST_SIZES;
    const suspicions = chains.filter(leadsHere).map((other) => this.#watches.get(other)?.wrongWay ?? 0);
    const wrongWay = Math.min(WRONG_WAY_POINTS - 2, Math.max(0, ...suspicions));
    const watch = { next: 0, wrongWay, offPath: 0, offRoad: 0, touched: false, queuedAt: -Infinity };
    this.#watches.set(chain, watch);
    return watch;
  }

  #judge(pose: Pose): AlertKind | undefined {
    const { paths } = this.#assigner;
    if (paths.touches(pose, IN_LANE_SIZES + this.#site.scale.jitter)) return undefined;
    if (this.#isAgainstTraffic(pose)) return "wrong-way";
    return paths.touches(pose, this.#offPathSizes) ? undefined : "off-path";
  }

  #isAgainstTraffic(pose: Pose): boolean {
    const { paths, routeOfPath } = this.#assigner;
    const reversed = { ...pose, dx: -pose.dx, dy: -pose.dy };
    const oncoming = paths.passes(reversed, ONCOMING_SIZES, ONCOMING_COSINE);
    const volume = (passes: readonly Pass[]): number =>
      passes.reduce((sum, { path }) => sum + routeOfPath[path].vehicles / routeOfPath[path].paths.length, 0);
    if (volume(oncoming) < ONCOMING_VEHICLES) return false;
    const nearest = Math.min(...oncoming.map(({ distance }) => distance));
    // A rough tracker puts ordinary traffic in the next lane too, so nothing within its usual stray is against the flow.
    const reach = Math.max(ONCOMING_RATIO * nearest + this.#site.scale.jitter, this.#site.stray);
    // Where paths cross, as in the middle of a junction, no way is the wrong one.
    return !paths.touches(pose, reach) && 2 * volume(oncoming) > volume(paths.passes(pose, ONCOMING_SIZES, -1));
  }

  #isStranded(chain: Chain, chains: readonly Chain[], watch: Watch): boolean {
    const { scale, stops } = this.#site;
    const now = chain.trail.end;
    const standing = ({ shape }: Chain): number => now - shape.t[shape.t.length - 1];
    if (!chain.live || standing(chain) < STOPPED_SECONDS / 2 || this.#vehicles < LEAST_VEHICLES) return false;
    const pose = lastPose(chain.shape.xy, FACING_POINTS);
    if (stops.some(([x, y, dx, dy]) => inSameQueue({ x, y, dx, dy }, pose, scale))) return false;
    // Those that arrive behind a stranded vehicle wait for it, so only one that has stood as long excuses it.
    const heldUpBy = (other: Chain): boolean =>
      other !== chain &&
      standing(other) > standing(chain) - QUEUEING_SECONDS &&
      inSameQueue(lastPose(other.shape.xy, FACING_POINTS), pose, scale);
    if (chains.some(heldUpBy)) watch.queuedAt = now;
    const onRoad = this.#assigner.paths.touches(pose, ROAD_SIZES, -1);
    return onRoad && Math.min(standing(chain), now - watch.queuedAt) >= STOPPED_SECONDS;
  }
}
