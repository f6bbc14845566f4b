import { wholeNumber } from "@trajnet/preprocess";
import { motorVolume } from "../count/bins.js";
import type { TrafficCount } from "../count-traffic.js";
import type { Row } from "./vehicles.js";

const USUAL_COLUMNS = ["NB", "SB", "EB", "WB"].flatMap((approach) => ["L", "T", "R"].map((turn) => approach + turn));

/**
 * The rows of `utdf.csv`, which signal-timing programs import: the motor vehicles of each recorded bin. With no clock,
 * the recording starts at midnight on 01/01/1970.
 *
 * @example
 * utdfRows(count, { intersectionId: 12 })[3]; // ["06/03/2025", "0700", 12, 14, 61, …]
 */
export function utdfRows(
  { bins, movements, clock }: Pick<TrafficCount, "bins" | "movements" | "clock">,
  { intersectionId = 1 }: { intersectionId?: number } = {},
): Row[] {
  wholeNumber("The intersection id", intersectionId, { least: 0, most: Number.MAX_SAFE_INTEGER });
  const names = movements.map(({ standardName }) => standardName);
  // A zero under NBL would be false if the northbound left turn is there under a neutral name.
  const neutral = movements.some(({ standardName, from, to }) => standardName === `${from}-${to}`);
  const columns = [...new Set(neutral ? names : [...USUAL_COLUMNS, ...names])];
  const members = columns.map((column) => movements.filter((m) => m.standardName === column).map(({ name }) => name));
  const rows = bins
    .filter(({ coverage }) => coverage > 0)
    .map((bin) => {
      const [year, month, day, hour, minute] = new Date(1000 * clock.wall(bin.start)).toISOString().split(/\D/);
      const volumes = members.map((member) => motorVolume([bin], member));
      return [`${month}/${day}/${year}`, hour + minute, intersectionId, ...volumes];
    });
  return [["Turning Movement Count"], ["15 Minute Counts"], ["DATE", "TIME", "INTID", ...columns], ...rows];
}
