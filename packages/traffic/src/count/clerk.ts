import { Lookout, type Sighting } from "../alerts/lookout.js";
import type { Chain } from "../repair/chain.js";
import { roadUserOf, winner } from "../repair/classes.js";
import { noiseReason } from "../repair/drop-noise.js";
import { isInside, nearestOn, type Polyline, thinned } from "../repair/polyline.js";
import { COASTING_SECONDS } from "../repair/rejoin.js";
import { layoutOf, type Movement } from "../site/layout.js";
import type { Position, Site } from "../site.js";
import type { Assigner, Assignment } from "./assign.js";
import type { CounterEvent } from "./counter.js";
import { FitCheck } from "./fit.js";

/** A movement that was only guessed is no ground for an alert. */
const SURE = 0.9;

/** Writes the events: alerts for the chains in view, and a vehicle for each chain that closes. */
export class Clerk {
  readonly fit: FitCheck;
  readonly #site: Site;
  readonly #assigner: Assigner;
  readonly #lookout: Lookout;
  readonly #movements: ReadonlyMap<string, Movement>;
  readonly #excluded: readonly (readonly Position[])[];
  #events: CounterEvent[] = [];

  constructor(site: Site, assigner: Assigner) {
    this.fit = new FitCheck(site.fit, assigner.paths);
    this.#site = site;
    this.#assigner = assigner;
    this.#lookout = new Lookout(site, assigner);
    this.#movements = new Map(layoutOf(site).movements.map((movement) => [movement.key, movement]));
    this.#excluded = site.edits.flatMap((edit) => (edit.kind === "exclude" ? [edit.area] : []));
  }

  takeEvents(): CounterEvent[] {
    return this.#events.splice(0);
  }

  watch(chains: readonly Chain[]): void {
    for (const chain of chains) {
      // A new track may yet prove to be the sequel of one that has raised its alert.
      const leadsHere = ({ live, alerts, trail }: Chain): boolean =>
        !live && alerts.size > 0 && chain.trail.start - trail.end < COASTING_SECONDS;
      if (!chain.settled && chains.some(leadsHere)) continue;
      for (const sighting of this.#lookout.look(chain, chains)) this.#raise(chain, sighting);
    }
  }

  record(chain: Chain): void {
    const { scale, middle } = this.#site;
    const { trail } = chain;
    const { xy } = trail.extendShape(chain.shape, scale);
    const name = winner(chain.votes);
    const { route, confidence, reason } = this.#place(chain);
    const movement = route === null ? undefined : this.#movements.get(route);
    const counts = reason === null && movement !== undefined && !movement.ignored;
    const kind = counts && confidence >= SURE && roadUserOf(name) === "motor" && this.#lookout.judgeMovement(movement);
    if (kind && (movement.forbidden || chain.alerts.size === 0)) {
      this.#raise(chain, { kind, point: Math.round(nearestOn(xy, ...middle).index) });
    }
    const vehicle = {
      id: chain.id,
      trackIds: chain.trackIds,
      movement: counts ? movement.name : null,
      route,
      reason: counts ? null : (reason ?? (movement ? "ignored" : "no-movement")),
      class: name,
      roadUser: roadUserOf(name),
      time: trail.timeNearest(chain.shape, ...middle, scale),
      firstTime: trail.start,
      lastTime: trail.end,
      confidence,
      anomaly: [...chain.alerts][0] ?? null,
      path: thinned(xy, scale),
    };
    this.#events.push({ type: "vehicle", vehicle });
  }

  #place(chain: Chain): Assignment {
    const line = this.#outsideExcluded(chain.shape.xy);
    const cutShort = line.length < chain.shape.xy.length && line.length < 8;
    const reason = cutShort ? "excluded" : noiseReason(chain, this.#site.scale);
    if (reason) return { route: null, confidence: 0, reason };
    if (roadUserOf(winner(chain.votes)) === "motor") this.fit.add(line);
    return this.#assigner.assign(line);
  }

  #isExcluded(xy: Polyline, point: number): boolean {
    return this.#excluded.some((area) => isInside(area, xy[2 * point], xy[2 * point + 1]));
  }

  #outsideExcluded(xy: Polyline): Polyline {
    return this.#excluded.length === 0 ? xy : xy.filter((_, i) => !this.#isExcluded(xy, i >> 1));
  }

  #raise(chain: Chain, { kind, point }: Sighting): void {
    const { xy, t } = chain.shape;
    if (chain.alerts.has(kind) || this.#isExcluded(xy, point)) return;
    chain.alerts.add(kind);
    const alert = {
      id: `${chain.id}/${kind}`,
      kind,
      trackIds: chain.trackIds,
      class: winner(chain.votes),
      time: t[point],
      at: [xy[2 * point], xy[2 * point + 1]] as const,
      path: thinned(xy, this.#site.scale),
    };
    this.#events.push({ type: "alert", alert });
  }
}
