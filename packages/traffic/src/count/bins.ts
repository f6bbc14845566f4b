import { BIN_SECONDS } from "../clock/clock.js";
import type { Period } from "../clock/recording.js";
import type { RoadUser, Vehicle } from "../vehicle.js";

/** How many of one class made one movement. */
export interface MovementCount {
  readonly movement: string;
  readonly class: string;
  readonly roadUser: RoadUser;
  readonly count: number;
}

/** Fifteen minutes of the site's clock. */
export interface Bin extends Period {
  /** The share of it that was recorded: 0 is no data, and 1 is a whole bin. */
  readonly coverage: number;
  /** Only what was seen, by movement and then class. */
  readonly counts: readonly MovementCount[];
  /** People on foot, who have no movement. */
  readonly pedestrians: number;
}

interface OpenBin {
  readonly counts: Map<string, { -readonly [Key in keyof MovementCount]: MovementCount[Key] }>;
  pedestrians: number;
}

export const binStartOf = (moment: number): number => Math.floor(moment / BIN_SECONDS) * BIN_SECONDS;

const keyOf = (cell: { movement: string | null; class: string }): string => JSON.stringify([cell.movement, cell.class]);

/** The counts of the bins that are not yet final. */
export class OpenBins {
  readonly #bins = new Map<number, OpenBin>();

  /** Carries on from the result of {@link OpenBins.all}. */
  constructor(bins: readonly Bin[] = []) {
    for (const { start, counts, pedestrians } of bins) {
      this.#bins.set(start, { counts: new Map(counts.map((cell) => [keyOf(cell), { ...cell }])), pedestrians });
    }
  }

  /** Adds a vehicle, whose `time` is a moment. */
  add(vehicle: Pick<Vehicle, "time" | "movement" | "class" | "roadUser"> & { readonly reason: string | null }): void {
    const { movement, roadUser } = vehicle;
    if (movement === null && vehicle.reason !== "pedestrian") return;
    const start = binStartOf(vehicle.time);
    const bin = this.#bins.get(start) ?? { counts: new Map(), pedestrians: 0 };
    this.#bins.set(start, bin);
    if (movement === null) {
      bin.pedestrians++;
      return;
    }
    const key = keyOf(vehicle);
    const cell = bin.counts.get(key) ?? { movement, class: vehicle.class, roadUser, count: 0 };
    cell.count++;
    bin.counts.set(key, cell);
  }

  has(start: number): boolean {
    return this.#bins.has(start);
  }

  /** The counts so far. */
  all(): Bin[] {
    return [...this.#bins.keys()].map((start) => this.#read(start, 1));
  }

  /** Gives the bin from `start`, and forgets it. */
  close(start: number, coverage: number): Bin {
    const bin = this.#read(start, coverage);
    this.#bins.delete(start);
    return bin;
  }

  #read(start: number, coverage: number): Bin {
    const bin = this.#bins.get(start);
    const counts = [...(bin?.counts ?? [])].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, cell]) => cell);
    // A recording's last row can lie on the very edge of a bin, which is then more than no data.
    const share = bin ? Math.max(coverage, 0.001) : coverage;
    return { start, end: start + BIN_SECONDS, coverage: share, counts, pedestrians: bin?.pedestrians ?? 0 };
  }
}

/** The motor vehicles in some bins: of the given movements, or of all. */
export function motorVolume(bins: readonly Bin[], movements?: readonly string[]): number {
  let volume = 0;
  for (const { counts } of bins) {
    for (const { movement, roadUser, count } of counts) {
      if (roadUser === "motor" && (!movements || movements.includes(movement))) volume += count;
    }
  }
  return volume;
}
