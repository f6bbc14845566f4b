import type { PathIndex } from "../repair/path-index.js";
import { type Polyline, poseAt } from "../repair/polyline.js";

/** A vehicle keeps to the paths if, at all but one of this many places along its way, it is this near one, in sizes. */
const PLACES = 6;
const NEAR_SIZES = 0.4;
/** A shorter track says little about where the roads are. */
const LEAST_POINTS = 8;
/** The latest vehicles that are judged together, and the fewest that can show anything. */
const WINDOW = 100;
const LEAST_VEHICLES = 15;
/** The tracks no longer fit once less than this share of as many keep to the paths as did while learning. */
const MISFIT_SHARE = 0.75;
/** And they must fall short by more than chance explains. */
const STANDARD_ERRORS = 3;

/** Whether a track keeps to the paths; undefined if it is too short to say. */
export function keepsToPaths(line: Polyline, paths: PathIndex): boolean | undefined {
  const points = line.length / 2;
  if (points < LEAST_POINTS) return undefined;
  let off = 0;
  for (let place = 0; place < PLACES; place++) {
    if (!paths.touches(poseAt(line, Math.floor(((place + 0.5) * points) / PLACES), 1, 1), NEAR_SIZES)) off++;
  }
  return off <= 1;
}

/** Notices when the traffic stops fitting a site, as it does when the camera has moved. */
export class FitCheck {
  readonly #usualShare: number;
  readonly #latest: boolean[] = [];
  #kept = 0;
  #misfit: string | null = null;

  constructor(usualShare: number) {
    this.#usualShare = usualShare;
  }

  add(keeps: boolean | undefined): void {
    if (keeps === undefined) return;
    this.#kept += Number(keeps);
    if (this.#latest.push(keeps) > WINDOW) this.#kept -= Number(this.#latest.shift());
    const { length } = this.#latest;
    const least = MISFIT_SHARE * this.#usualShare;
    const chance = STANDARD_ERRORS * Math.sqrt((least * (1 - least)) / length);
    if (length < LEAST_VEHICLES || this.#kept / length >= least - chance) return;
    this.#misfit =
      `The tracks no longer fit this site: ${this.#kept} of the last ${length} vehicles kept to its paths, where ` +
      `${Math.round(100 * this.#usualShare)} % did when it was learnt. If the camera has moved, learn the site again.`;
  }

  /** A sentence if the traffic has failed to fit since the last call, so that no stretch within a batch goes unseen. */
  take(): string | null {
    const misfit = this.#misfit;
    this.#misfit = null;
    return misfit;
  }
}
