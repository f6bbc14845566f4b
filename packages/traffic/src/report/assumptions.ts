import type { Period } from "../clock/recording.js";
import type { TrafficCount } from "../count-traffic.js";
import { showPeriod, showTime } from "./times.js";

const MOST_PERIODS_LISTED = 6;

/**
 * What a count took for granted, as sentences that each name the option which settles it.
 *
 * @example
 * assumptionsOf(count); // ["The recording is taken to end at 07:58:37, with the last row. Give --end if it ran on.", …]
 */
export function assumptionsOf({ site, clock, recording, movements, vehicles, bins }: TrafficCount): string[] {
  const { start, end, startAssumed, endAssumed, outages, silences } = recording;
  const list = (periods: readonly Period[]) => {
    const listed = periods.slice(0, MOST_PERIODS_LISTED).map((period) => showPeriod(clock, period));
    const more = periods.length - listed.length;
    return listed.join("; ") + (more > 0 ? `; and ${more} more` : "");
  };
  const breaks = outages.filter(({ assumed }) => assumed);
  const neutral = movements.some(({ standardName, from, to }) => standardName === `${from}-${to}`);
  const hasNorth = site.edits.some(({ kind }) => kind === "north");
  const numbered = new Set(vehicles.map((vehicle) => vehicle.class).filter((name) => /^\d+$/.test(name)));
  const sentences = [
    !clock.dated &&
      "Times run from the start of the recording, as the rows have no clock. Give --start for clock times.",
    clock.timeZone === "UTC" && !site.timeZone && "Times are in UTC. Give --time-zone for the site's own clock.",
    clock.dated && !clock.timeZone && "The clocks are taken never to change. Give --time-zone if they did.",
    clock.dated &&
      startAssumed &&
      `The recording is taken to begin at ${showTime(clock, start)}, going by the first row. Give --start if it began earlier.`,
    endAssumed &&
      `The recording is taken to end at ${showTime(clock, end)}, going by the last row. Give --end if it ran on.`,
    silences.length > 0 &&
      `There are no rows for ${list(silences)}. That is counted as no traffic: give --outage if the camera was off.`,
    breaks.length > 0 &&
      `There are no rows for ${list(breaks)}. That is taken as not recorded: give --end if the road was empty.`,
    bins.some(({ coverage }) => coverage > 0 && coverage < 1) &&
      "Some bins were recorded only in part. They hold what was seen, and utdf.csv has no way to mark them.",
    neutral && !hasNorth && "Movements are named by their legs. Give --north for compass names, which UTDF needs.",
    neutral &&
      hasNorth &&
      !site.yAxis &&
      "Left and right can't be named until --y-axis says which way y points: down in a picture, up on a map.",
    !neutral &&
      movements.some(({ name, from, to }) => name === `${from}-${to}`) &&
      "Some movements are named by their legs, as their compass names would collide.",
    numbered.size > 0 &&
      `Class numbers (${[...numbered].sort().join(", ")}) are taken for motor vehicles. Give --classes to name them.`,
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}
