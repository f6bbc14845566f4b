import { type Classifier, loadClassifier } from "@trajnet/engine";
import { likeness, PathIndex } from "../repair/path-index.js";
import { firstPose, lastPose, nearestOn, type Polyline, type Pose, poseAt, sizesBetween } from "../repair/polyline.js";
import { keyOf, nearestLeg, withMovedLegs } from "../site/moved-legs.js";
import type { Leg, Route, Site } from "../site.js";
import type { UncountedReason } from "../vehicle.js";

/** A track's end is on the paths within this many sizes, and nearer ones have more say. */
const ON_PATH_SIZES = 1.2;

/** The share of the traffic through a track's end that must agree on its leg. */
const AGREEMENT = 0.9;
/** An end that is on no path still belongs to a leg within this many sizes. */
const AT_LEG_SIZES = 3;
/** The network's answer counts if it is likelier than all others together. */
const LEAST_CONFIDENCE = 0.5;
/** A piece that misses its route's checkpoint still counts if it is this share of the way: too much to leave another. */
const MOST_OF_THE_WAY = 0.5;

/** The legs that a track runs between, as a key such as `A-C`, and whether it counts. */
export interface Assignment {
  readonly route: string | null;
  readonly confidence: number;
  readonly reason: UncountedReason | null;
}

/** How much of the traffic at a place comes from, or goes to, each leg. */
type Shares = Map<string, number>;

export async function loadAssigner(site: Site): Promise<Assigner> {
  return new Assigner(
    site,
    site.model === undefined ? undefined : await loadClassifier(Uint8Array.fromBase64(site.model)),
  );
}

/** Places tracks, whole or partial, on a site's movements. */
export class Assigner {
  readonly paths: PathIndex;
  readonly #site: Site;
  readonly #classifier: Classifier | undefined;
  readonly #legs: readonly Leg[];
  readonly #moved: ReadonlySet<string>;
  readonly #routes: ReadonlyMap<string, Route>;
  readonly routeOfPath: readonly Route[];

  constructor(site: Site, classifier?: Classifier) {
    const { legs, routes, moved } = withMovedLegs(site);
    this.paths = new PathIndex(
      routes.flatMap(({ paths }) => paths),
      site.scale,
    );
    this.#site = site;
    this.#classifier = classifier;
    this.#legs = legs;
    this.#moved = moved;
    this.#routes = new Map(routes.map((route) => [keyOf(route), route]));
    this.routeOfPath = routes.flatMap((route) => route.paths.map(() => route));
  }

  /** Where a track's own ends show its legs, they decide. The network places the rest. */
  assign(line: Polyline): Assignment {
    const origins = this.#sharesAt(firstPose(line, 3), "from");
    const goals = this.#sharesAt(lastPose(line, 3), "to");
    const [from, fromShare] = likeliest(origins);
    const [to, toShare] = likeliest(goals);
    const sure = fromShare >= AGREEMENT && toShare >= AGREEMENT;
    const [key, confidence] = sure ? [keyOf({ from, to }), fromShare * toShare] : this.#guess(line, origins, goals);
    if (confidence === 0) return { route: null, confidence, reason: "no-movement" };
    const route = this.#routes.get(key);
    const counts = route ? this.#passesCheckpoint(line, route) : this.#crossesJunction(line, key);
    if (confidence < LEAST_CONFIDENCE) return { route: null, confidence, reason: counts ? "ambiguous" : "fragment" };
    return { route: key, confidence, reason: counts ? null : "fragment" };
  }

  #sharesAt(pose: Pose, side: "from" | "to"): Shares {
    const { scale } = this.#site;
    const leg = nearestLeg(this.#legs, [pose.x, pose.y]);
    const atLeg = sizesBetween(scale, pose.x, pose.y, ...leg.at) < AT_LEG_SIZES && this.#heads(pose, leg, side);
    if (atLeg && this.#moved.has(leg.id)) return new Map([[leg.id, 1]]);
    const shares: Shares = new Map();
    for (const pass of this.paths.passes(pose, ON_PATH_SIZES)) {
      const route = this.routeOfPath[pass.path];
      const weight = (likeness(pass) * route.vehicles) / route.paths.length;
      shares.set(route[side], (shares.get(route[side]) ?? 0) + weight);
    }
    return shares.size === 0 && atLeg ? new Map([[leg.id, 1]]) : shares;
  }

  /** Whether the pose heads in from the leg, or out to it. */
  #heads({ dx, dy }: Pose, { at }: Leg, side: "from" | "to"): boolean {
    const outward = dx * (at[0] - this.#site.middle[0]) + dy * (at[1] - this.#site.middle[1]);
    return side === "to" ? outward > 0 : outward < 0;
  }

  /** The network's likeliest route among those that the track's ends allow, and how likely it is. */
  #guess(line: Polyline, origins: Shares, goals: Shares): [string, number] {
    const classifier = this.#classifier;
    const chances = classifier?.predict(classifier.prepare([{ id: "", xy: Float64Array.from(line) }]));
    const middle = poseAt(line, line.length >> 2, 2, 2);
    const nearby = new Set(this.paths.passes(middle, ON_PATH_SIZES).map(({ path }) => this.routeOfPath[path]));
    const allowed = (shares: Shares, leg: string): boolean => shares.size === 0 || shares.has(leg);
    const weights: Shares = new Map();
    for (const [key, route] of this.#routes) {
      if (!nearby.has(route) || !allowed(origins, route.from) || !allowed(goals, route.to)) continue;
      // The network knows nothing of a leg that was placed by hand, so there the traffic's volume decides.
      const learnt = this.#moved.size === 0 ? chances?.[classifier?.labels.indexOf(key) ?? -1] : undefined;
      weights.set(key, learnt ?? (chances && this.#moved.size === 0 ? 0 : route.vehicles));
    }
    return likeliest(weights);
  }

  #passesCheckpoint(line: Polyline, { paths: [path], checkpoint }: Route): boolean {
    const [first, last] = [0, line.length - 2].map((i) => nearestOn(path, line[i], line[i + 1]).index);
    const { index } = nearestOn(path, ...checkpoint);
    return (first <= index && index < last) || last - first > MOST_OF_THE_WAY * (path.length / 2 - 1);
  }

  /** A pair of legs that was never seen has no checkpoint, so the track must start on one and end on the other. */
  #crossesJunction(line: Polyline, key: string): boolean {
    const { index } = nearestOn(line, ...this.#site.middle);
    const [from, to] = [0, line.length - 2].map((i) => nearestLeg(this.#legs, [line[i], line[i + 1]]).id);
    return keyOf({ from, to }) === key && index > 1 && index < line.length / 2 - 2;
  }
}

/** The heaviest entry, and its share of the whole. */
function likeliest(weights: Shares): [string, number] {
  let [best, most, total] = ["", 0, 0];
  for (const [name, weight] of weights) {
    total += weight;
    if (weight > most) [best, most] = [name, weight];
  }
  return [best, most / (total || 1)];
}
