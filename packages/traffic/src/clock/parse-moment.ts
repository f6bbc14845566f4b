import { InputError } from "@trajnet/preprocess";
import { DateTime, type Zone } from "luxon";
import { type Clock, DAY_SECONDS } from "./clock.js";

const DATE_AND_TIME = /^\d{4}-\d\d-\d\d(T\d\d:?\d\d(:?\d\d([.,]\d+)?)?(?<offset>Z|[+-]\d\d(:?\d\d)?)?)?$/;
const TIME = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;
const SECONDS = /^\d+(\.\d+)?$/;

/** A date and time as it was typed: the wall clock's reading, and its zone if an offset was given. */
export function parseDate(text: string): { wall: number; zone?: Zone } | undefined {
  const iso = text
    .trim()
    .toUpperCase()
    .replace(/[ T]+(\d):/, "T0$1:")
    .replace(/ +(?=\d)/, "T")
    .replaceAll(" ", "");
  const match = DATE_AND_TIME.exec(iso);
  const date = DateTime.fromISO(iso, { zone: "utc", setZone: true });
  if (!match || !date.isValid) return undefined;
  return { wall: date.toSeconds() + 60 * date.offset, zone: match.groups?.offset ? date.zone : undefined };
}

/**
 * The moment that the user means by a date and time, by a number of seconds from `start`, or by a time alone: its first
 * showing at or after `after` on a dated clock, and hours and minutes from the start on any other.
 */
export function parseMoment(
  text: string,
  { option, clock, start, after = start }: { option: string; clock: Clock; start: number; after?: number },
): number {
  const refuse = (cause: string) => new InputError(`${option} is "${text}", ${cause}.`);
  const momentAt = (wall: number) => {
    const moments = clock.momentsAt(wall);
    if (moments.length === 1) return moments[0];
    if (moments.length === 0) throw refuse(`a time that the clocks in ${clock.timeZone} skip`);
    const choices = moments.map((moment) => clock.stamp(moment)).join(" or ");
    throw refuse(`a time that comes twice in ${clock.timeZone}: give ${choices}`);
  };

  if (SECONDS.test(text.trim())) return start + Number(text);

  const time = TIME.exec(text.trim());
  if (time) {
    const seconds = 3600 * Number(time[1]) + 60 * Number(time[2]) + Number(time[3] ?? 0);
    if (!clock.dated) return seconds;
    const wall = Math.floor(clock.wall(after) / DAY_SECONDS) * DAY_SECONDS + seconds;
    return momentAt(wall < clock.wall(after) ? wall + DAY_SECONDS : wall);
  }

  const date = parseDate(text);
  if (!date) throw refuse("where a date and time such as 2025-06-03T07:00, a time or a number of seconds was expected");
  if (!clock.dated) throw refuse("but the rows have no clock: give --start too, or a number of seconds");
  return date.zone && clock.timeZone ? date.wall - 60 * date.zone.offset(0) : momentAt(date.wall);
}
