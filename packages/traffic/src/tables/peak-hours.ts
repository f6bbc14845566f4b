import type { Period } from "../clock/recording.js";
import { motorVolume } from "../count/bins.js";
import { type HourFlow, hourFlow } from "../count/peak-hour.js";
import type { TrafficCount } from "../count-traffic.js";
import type { Row } from "./vehicles.js";

/** An hour's flow on one movement, on a whole approach (no `movement`), or through the junction (neither). */
export interface PeakFlow extends HourFlow {
  readonly approach: string | null;
  readonly movement: string | null;
}

/** The flows of an hour: each approach's movements and then its total, and last the junction's. */
export function peakFlows({ bins, movements }: Pick<TrafficCount, "bins" | "movements">, hour: Period): PeakFlow[] {
  const quarters = bins.filter(({ start }) => start >= hour.start && start < hour.end);
  const flowOf = (names?: readonly string[]) => hourFlow(quarters.map((bin) => motorVolume([bin], names)));
  const flows = [...new Set(movements.map(({ approach }) => approach))].flatMap((approach) => {
    const names = movements.filter((movement) => movement.approach === approach).map(({ name }) => name);
    const each = names.map((movement) => ({ approach, movement, ...flowOf([movement]) }));
    return [...each, { approach, movement: null, ...flowOf(names) }];
  });
  return [...flows, { approach: null, movement: null, ...flowOf() }];
}

/**
 * The rows of `peak-hours.csv`, header first: each peak hour's volumes and factors. A row with no movement is its
 * approach's total, and a row with no approach is the junction's.
 *
 * @example
 * peakHourRows(count).at(-1); // ["afternoon", "2025-06-03T16:45:00", "2025-06-03T17:45:00", null, null, 1236, 0.974]
 */
export function peakHourRows(count: Pick<TrafficCount, "bins" | "movements" | "clock" | "peakHours">): Row[] {
  const rows = count.peakHours.flatMap((hour) =>
    peakFlows(count, hour).map(({ approach, movement, volume, factor }) => {
      const period = [hour.period, count.clock.stamp(hour.start), count.clock.stamp(hour.end)];
      return [...period, approach, movement, volume, factor === null ? null : Math.round(1000 * factor) / 1000];
    }),
  );
  return [["period", "start", "end", "approach", "movement", "volume", "factor"], ...rows];
}
