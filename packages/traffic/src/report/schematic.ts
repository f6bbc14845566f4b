import { bearingOf, COMPASS, type Direction } from "../discover/movement-names.js";
import type { Layout } from "../site/layout.js";
import type { Position, Site } from "../site.js";

/** In the diagram's own units. */
export const LANE = 25;
const LEG_LENGTH = 112;

/** A junction drawn as straight roads around the origin. Legs are indices into the layout's. */
export class Schematic {
  /** Degrees clockwise from the top. */
  readonly bearings: readonly number[];
  readonly halfWidth: number;
  /** How far out the roads have parted from one another, and how far out they end. */
  readonly mouth: number;
  readonly end: number;
  /** Whether no two roads are closer than a right angle. */
  readonly roomy: boolean;
  readonly #side: 1 | -1;

  constructor(site: Site, layout: Layout, lanes: number) {
    const bearings = legBearings(site, layout);
    const gaps = bearings.flatMap((a, i) => bearings.slice(0, i).map((b) => 180 - Math.abs(Math.abs(a - b) - 180)));
    const narrowest = Math.min(90, ...gaps);
    this.bearings = bearings;
    this.halfWidth = LANE * Math.max(2, lanes) + 8;
    this.mouth = this.halfWidth / Math.tan((narrowest * Math.PI) / 360) + 22;
    this.end = this.mouth + LEG_LENGTH;
    this.roomy = narrowest === 90;
    this.#side = drivesOnLeft(site, layout) ? 1 : -1;
  }

  /** The point `out` from the middle along a leg, and `across` from its centre line toward the arriving side. */
  at(leg: number, out: number, across = 0): Position {
    const [sin, cos] = [Math.sin, Math.cos].map((of) => of((this.bearings[leg] * Math.PI) / 180));
    return [out * sin + this.#side * across * cos, -out * cos + this.#side * across * sin];
  }

  /** Lanes in this order, from the centre line to the kerb, keep an approach's arrows from crossing. */
  laneOrder(from: number, to: number): number {
    return (this.#side * (this.bearings[from] - this.bearings[to]) + 720) % 360;
  }
}

function fromMiddle({ middle, yAxis }: Site, [x, y]: readonly number[]): Direction {
  return [x - middle[0], (yAxis === "up" ? 1 : -1) * (y - middle[1])];
}

/** Degrees clockwise from the top: by compass, else as seen to the nearest 45°, else evenly where those would crowd. */
function legBearings(site: Site, { legs }: Layout): number[] {
  const eighths = legs.map(({ compass, at }) =>
    compass ? COMPASS.indexOf(compass) : Math.round(bearingOf(fromMiddle(site, at)) / 45) % 8,
  );
  const least = legs.length > 4 || legs.every(({ compass }) => compass) ? 1 : 2;
  const crowded = eighths.some((a, i) => eighths.slice(0, i).some((b) => 4 - Math.abs(Math.abs(a - b) - 4) < least));
  return eighths.map((eighth, i) => (crowded ? (45 * eighths[0] + (360 * i) / legs.length) % 360 : 45 * eighth));
}

/** Traffic keeps left if, on most two-way legs, it arrives clockwise of where it leaves. */
function drivesOnLeft(site: Site, { movements }: Layout): boolean {
  let votes = 0;
  for (const arriving of movements) {
    for (const leaving of movements.filter(({ to }) => to === arriving.from)) {
      const [entry, exit] = [arriving.paths[0], leaving.paths[0]];
      if (!entry || !exit) continue;
      const [a, b] = [fromMiddle(site, exit.slice(-2)), fromMiddle(site, entry)];
      votes += Math.sign(a[1] * b[0] - a[0] * b[1]) * Math.min(arriving.vehicles, leaving.vehicles);
    }
  }
  return votes > 0;
}
