import { type Clock, DAY_SECONDS } from "../clock/clock.js";
import type { Period } from "../clock/recording.js";

const DATE = new Intl.DateTimeFormat("en-GB", {
  timeZone: "UTC",
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
});

const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, "0");

/** The day that a moment is in, counted on the wall clock. */
export const dayOf = (clock: Clock, moment: number): number =>
  clock.dated ? Math.floor(clock.wall(moment) / DAY_SECONDS) : 0;

/** Such as `Tue 3 Jun 2025`. */
export const showDate = (clock: Clock, moment: number): string =>
  DATE.format(1000 * clock.wall(moment)).replace(",", "");

/** The time of day or, with no clock, the hours and minutes from the start. Seconds are shown if asked for or needed. */
export function showTime(clock: Clock, moment: number, withSeconds = Math.floor(moment) % 60 !== 0): string {
  const seconds = Math.floor(Math.abs(clock.wall(moment) - DAY_SECONDS * dayOf(clock, moment)));
  const hours = clock.dated ? twoDigits(seconds / 3600) : `${moment < 0 ? "-" : ""}${Math.floor(seconds / 3600)}`;
  return `${hours}:${twoDigits((seconds / 60) % 60)}${withSeconds ? `:${twoDigits(seconds % 60)}` : ""}`;
}

/** Such as `07:00–07:15`. */
export function showTimes(clock: Clock, { start, end }: Period): string {
  const withSeconds = [start, end].some((moment) => Math.floor(moment) % 60 !== 0);
  return [start, end].map((moment) => showTime(clock, moment, withSeconds)).join("–");
}

/** Such as `Tue 3 Jun 2025, 07:00–07:15`. */
export function showPeriod(clock: Clock, period: Period): string {
  if (!clock.dated) return showTimes(clock, period);
  const { start, end } = period;
  if (dayOf(clock, start) === dayOf(clock, end - 1e-3)) return `${showDate(clock, start)}, ${showTimes(clock, period)}`;
  return [start, end].map((moment) => `${showDate(clock, moment)}, ${showTime(clock, moment)}`).join(" to ");
}
