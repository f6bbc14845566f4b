import type { AlertKind } from "../alerts/alert.js";
import type { Clock } from "../clock/clock.js";
import type { CountedVehicle } from "../count/counted-vehicle.js";
import type { TrafficCount } from "../count-traffic.js";

/** A table's row. Null is an empty cell. */
export type Row = readonly (string | number | null)[];

/** A vehicle as `vehicles.csv` and live events give it. */
export interface VehicleFields {
  readonly vehicle: string;
  readonly track_ids: readonly string[];
  readonly movement: string | null;
  readonly class: string;
  /** ISO 8601, or seconds from the start where there is no clock. */
  readonly time: string | number;
  readonly confidence: number;
  readonly reason: CountedVehicle["reason"];
  readonly anomaly: AlertKind | null;
}

const COLUMNS = ["vehicle", "track_ids", "movement", "class", "time", "confidence", "reason", "anomaly"] as const;

export function vehicleFields(vehicle: CountedVehicle, clock: Clock): VehicleFields {
  return {
    vehicle: vehicle.id,
    track_ids: vehicle.trackIds,
    movement: vehicle.movement,
    class: vehicle.class,
    time: clock.stamp(vehicle.time),
    confidence: Math.round(1000 * vehicle.confidence) / 1000,
    reason: vehicle.reason,
    anomaly: vehicle.anomaly,
  };
}

/**
 * The rows of `vehicles.csv`, header first: one for everything that was tracked, counted or not.
 *
 * @example
 * vehicleRows(count)[1]; // ["2@9.4", "2 7", "EBR", "car", 18, 0.998, null, null]
 */
export function vehicleRows({ vehicles, clock }: Pick<TrafficCount, "vehicles" | "clock">): Row[] {
  const rows = vehicles.map((vehicle) => {
    const fields = { ...vehicleFields(vehicle, clock), track_ids: vehicle.trackIds.join(" ") };
    return COLUMNS.map((column) => fields[column]);
  });
  return [COLUMNS, ...rows];
}
