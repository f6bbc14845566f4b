import { FARTHEST_SIZES } from "../alerts/stray.js";
import { quantile } from "../quantile.js";
import type { PathIndex } from "../repair/path-index.js";
import { type Polyline, poseAt } from "../repair/polyline.js";

/** A vehicle keeps to the paths if it is near one at all but one of this many places along its way. */
const PLACES = 12;
/** Near is twice as far as three in four vehicles kept while learning, and at least this many sizes. */
const NEAR_RATIO = 2;
const NEAR_SIZES = 0.12;
/** A shorter track says little about where the roads are. */
const LEAST_POINTS = 8;
/** The latest vehicles that are judged together, and the fewest that can show anything. */
const WINDOW = 100;
const LEAST_VEHICLES = 15;
/** The tracks no longer fit once less than this share of as many keep to the paths as did while learning. */
const MISFIT_SHARE = 0.8;
/** And they must fall short by more than chance explains. */
const STANDARD_ERRORS = 3;

/** How well traffic kept to a site's paths while learning: this `share` of the vehicles, to within so many `sizes`. */
export interface Fit {
  readonly sizes: number;
  readonly share: number;
}

const placesAmong = (points: number): number[] =>
  points < LEAST_POINTS
    ? []
    : Array.from({ length: PLACES }, (_, place) => Math.floor(((place + 0.5) * points) / PLACES));

/** `distances` holds, for each vehicle, how far each of its points is from the paths. */
export function measureFit(distances: readonly (readonly number[])[]): Fit {
  const secondWorst = distances.flatMap((along) =>
    placesAmong(along.length)
      .map((point) => along[point])
      .sort((a, b) => b - a)
      .slice(1, 2),
  );
  const sizes = Math.max(NEAR_SIZES, NEAR_RATIO * quantile(secondWorst, 0.75) || 0);
  return {
    sizes,
    share:
      secondWorst.filter((distance) => distance < Math.min(sizes, FARTHEST_SIZES)).length / (secondWorst.length || 1),
  };
}

/** Notices when the traffic stops fitting a site, as it does when the camera has moved. */
export class FitCheck {
  readonly #usual: Fit;
  readonly #paths: PathIndex;
  readonly #latest: boolean[] = [];
  #kept = 0;
  #misfit: string | null = null;

  constructor(usual: Fit, paths: PathIndex) {
    this.#usual = usual;
    this.#paths = paths;
  }

  add(line: Polyline): void {
    const places = placesAmong(line.length / 2);
    if (places.length === 0) return;
    const sizes = Math.min(this.#usual.sizes, FARTHEST_SIZES);
    const keeps = places.filter((point) => !this.#paths.touches(poseAt(line, point, 1, 1), sizes)).length <= 1;
    this.#kept += Number(keeps);
    if (this.#latest.push(keeps) > WINDOW) this.#kept -= Number(this.#latest.shift());
    const { length } = this.#latest;
    const least = MISFIT_SHARE * this.#usual.share;
    const chance = STANDARD_ERRORS * Math.sqrt((least * (1 - least)) / length);
    if (length < LEAST_VEHICLES || this.#kept / length >= least - chance) return;
    this.#misfit =
      `The tracks no longer fit this site: ${this.#kept} of the last ${length} vehicles kept to its paths, where ` +
      `${Math.round(100 * this.#usual.share)} % did when it was learnt. If the camera has moved, learn the site again.`;
  }

  /** A sentence if the traffic has failed to fit since the last call, so that no stretch within a batch goes unseen. */
  take(): string | null {
    const misfit = this.#misfit;
    this.#misfit = null;
    return misfit;
  }
}
