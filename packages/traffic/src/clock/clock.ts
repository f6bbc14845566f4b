import { InputError } from "@trajnet/preprocess";
import { FixedOffsetZone, IANAZone, type Zone } from "luxon";

/** The length of a bin. Every zone's offset, and every change of it, falls on a multiple of this. */
export const BIN_SECONDS = 900;
export const DAY_SECONDS = 86_400;

/**
 * How moments are shown. A moment is a number of seconds: from the Unix epoch on a dated clock, and from the start of
 * the recording otherwise.
 */
export class Clock {
  readonly dated: boolean;
  readonly #zone: Zone | undefined;
  // Looking an offset up takes microseconds, and moments come in order.
  #lastBin = Number.NaN;
  #lastOffset = 0;

  /** A dated clock with no zone is a wall clock that never changes, read as if it were UTC. */
  constructor({ dated, zone }: { dated: boolean; zone?: Zone }) {
    this.dated = dated;
    this.#zone = dated ? zone : undefined;
  }

  /** Such as `America/Toronto` or `UTC+2`. */
  get timeZone(): string | undefined {
    return this.#zone?.name;
  }

  /** What the wall clock shows at a moment, as seconds from its own 1970. */
  wall(moment: number): number {
    const bin = Math.floor(moment / BIN_SECONDS);
    if (bin !== this.#lastBin) {
      this.#lastBin = bin;
      this.#lastOffset = 60 * (this.#zone?.offset(1000 * bin * BIN_SECONDS) ?? 0);
    }
    return moment + this.#lastOffset;
  }

  /** The moments at which the wall clock shows `wall`: none in the hour that spring skips, two in autumn's repeat. */
  momentsAt(wall: number): number[] {
    const offsets = [wall - DAY_SECONDS, wall + DAY_SECONDS].map((near) => Math.round(this.wall(near) - near));
    return [...new Set(offsets)]
      .filter((offset) => Math.round(this.wall(wall - offset) - (wall - offset)) === offset)
      .map((offset) => wall - offset);
  }

  /** A moment as the tables give it: ISO 8601, with the offset where the zone is known, or plain seconds. */
  stamp(moment: number): string | number {
    // Rounded down, so that a stamp never lies in a later bin than its moment.
    const milliseconds = Math.floor(1000 * moment + 1e-3);
    if (!this.dated) return milliseconds / 1000;
    const offset = Math.round(this.wall(moment) - moment);
    const local = new Date(milliseconds + 1000 * offset).toISOString().replace(/(\.000)?Z$/, "");
    return this.#zone ? local + FixedOffsetZone.instance(offset / 60).formatOffset(0, "short") : local;
  }
}

/** The zone with an IANA name or a fixed offset, such as `Europe/Berlin`, `UTC` or `+02:00`. */
export function zoneNamed(name: string): Zone {
  const fixed = FixedOffsetZone.parseSpecifier(/^[+-]/.test(name) ? `UTC${name}` : name);
  if (fixed?.isValid && fixed.offset(0) % (BIN_SECONDS / 60) === 0 && Math.abs(fixed.offset(0)) <= 14 * 60)
    return fixed;
  // Intl also takes abbreviations, and reads BST as Bangladesh and EST as a place with no summer time.
  if (!fixed && name.includes("/") && IANAZone.isValidZone(name)) return IANAZone.create(name);
  throw new InputError(
    `"${name}" is not a time zone. Give a name such as America/Toronto, or an offset such as +02:00.`,
  );
}
