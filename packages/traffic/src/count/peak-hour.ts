import { BIN_SECONDS, type Clock, DAY_SECONDS } from "../clock/clock.js";

const BINS_AN_HOUR = 3600 / BIN_SECONDS;

/** An hour's volume, and its peak hour factor. */
export interface HourFlow {
  readonly volume: number;
  readonly factor: number | null;
}

/** The busiest hour of a morning or an afternoon, or of a whole recording that has no clock. */
export interface PeakHour extends HourFlow {
  readonly period: "morning" | "afternoon" | "recording";
  readonly start: number;
  readonly end: number;
}

/** A bin's motor vehicles, and the share of it that was recorded. */
export interface BinVolume {
  readonly start: number;
  readonly coverage: number;
  readonly volume: number;
}

/**
 * The hour's volume over four times its busiest quarter: 1 is even flow, 0.25 is a single burst.
 * An hour with no traffic has no factor.
 *
 * @example
 * peakHourFactor([90, 100, 110, 100]); // 0.909…
 */
export function peakHourFactor(quarters: readonly number[]): number | null {
  return hourFlow(quarters).factor;
}

export function hourFlow(quarters: readonly number[]): HourFlow {
  const volume = quarters.reduce((sum, count) => sum + count, 0);
  return { volume, factor: volume === 0 ? null : volume / (BINS_AN_HOUR * Math.max(...quarters)) };
}

/**
 * The busiest four consecutive whole bins of each morning and afternoon, and the earliest where several tie. An hour
 * belongs to the half of the day that holds its middle. Half a day with no traffic has no peak.
 */
export function findPeakHours(bins: readonly BinVolume[], clock: Clock): PeakHour[] {
  const peaks = new Map<number, PeakHour>();
  for (let first = 0; first + BINS_AN_HOUR <= bins.length; first++) {
    const hour = bins.slice(first, first + BINS_AN_HOUR);
    const { start } = hour[0];
    if (hour.some((bin, i) => bin.coverage < 1 || bin.start !== start + i * BIN_SECONDS)) continue;
    const halfDay = clock.dated ? Math.floor(clock.wall(start + 1800) / (DAY_SECONDS / 2)) : 0;
    const flow = hourFlow(hour.map((bin) => bin.volume));
    if (flow.volume <= (peaks.get(halfDay)?.volume ?? 0)) continue;
    const period = !clock.dated ? "recording" : halfDay % 2 === 0 ? "morning" : "afternoon";
    peaks.set(halfDay, { period, start, end: start + 3600, ...flow });
  }
  return [...peaks.values()];
}
