import type { Bin } from "../count/bins.js";
import type { TrafficCount } from "../count-traffic.js";
import type { RoadUser } from "../vehicle.js";
import type { Row } from "./vehicles.js";

/** The classes that were counted, motor vehicles first and then the most common. */
export function countedClasses(bins: readonly Bin[]): { name: string; roadUser: RoadUser }[] {
  const classes = new Map<string, { name: string; roadUser: RoadUser; total: number }>();
  for (const { class: name, roadUser, count } of bins.flatMap((bin) => bin.counts)) {
    classes.set(name, { name, roadUser, total: count + (classes.get(name)?.total ?? 0) });
  }
  const motor = ({ roadUser }: { roadUser: RoadUser }) => Number(roadUser === "motor");
  return [...classes.values()].sort((a, b) => motor(b) - motor(a) || b.total - a.total);
}

/**
 * The rows of `counts.csv`, header first: one for every bin, movement and class. A quiet bin counts 0, and a bin that
 * was not recorded has no count at all.
 *
 * @example
 * countRows(count)[1]; // ["2025-06-03T07:00:00", "2025-06-03T07:15:00", "NBL", "car", 12, 1]
 */
export function countRows({ bins, movements, clock }: Pick<TrafficCount, "bins" | "movements" | "clock">): Row[] {
  const seen = countedClasses(bins).map(({ name }) => name);
  // A recording with no traffic at all still shows its zeros.
  const classes = seen.length > 0 ? seen : ["unknown"];
  const rows = bins.flatMap(({ start, end, coverage, counts }) => {
    const period = [clock.stamp(start), clock.stamp(end)];
    return movements.flatMap(({ name }) =>
      classes.map((kind) => {
        const count = counts.find((cell) => cell.movement === name && cell.class === kind)?.count ?? 0;
        return [...period, name, kind, coverage === 0 ? null : count, coverage];
      }),
    );
  });
  return [["start", "end", "movement", "class", "count", "coverage"], ...rows];
}
