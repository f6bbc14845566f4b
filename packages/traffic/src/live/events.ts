import { ALERT_KINDS, type Alert, type AlertKind } from "../alerts/alert.js";
import type { Clock } from "../clock/clock.js";
import { motorVolume } from "../count/bins.js";
import type { CountedVehicle } from "../count/counted-vehicle.js";
import type { Position } from "../site.js";
import { type VehicleFields, vehicleFields } from "../tables/vehicles.js";
import type { ClosedBin } from "./live-bins.js";

/** What every event begins with. */
export interface EventHead<Type extends string> {
  readonly type: Type;
  /** Of this schema. Fields may be added without a new version. */
  readonly version: 1;
  /** The same rows on the same clock always give the same ids. */
  readonly id: string;
  readonly camera: string;
}

/** Something tracked has left the view, counted or not. */
export interface VehicleEvent extends EventHead<"vehicle">, VehicleFields {}

/** Fifteen minutes are final. */
export interface BinEvent extends EventHead<"bin"> {
  readonly start: string;
  readonly end: string;
  /** The share of it for which the feed was heard. */
  readonly coverage: number;
  /** Null, not 0, when the coverage is 0. */
  readonly motor_vehicles: number | null;
  readonly pedestrians: number | null;
  /** Only what was seen. */
  readonly counts: readonly { readonly movement: string; readonly class: string; readonly count: number }[];
}

/** Something that a person should look at: a vehicle or, with the kind `site-misfit`, the camera itself. */
export interface AlertEvent extends EventHead<"alert"> {
  readonly kind: AlertKind | "site-misfit";
  readonly message: string;
  readonly time: string;
  readonly track_ids: readonly string[];
  readonly class: string | null;
  /** In the tracks' coordinates. */
  readonly at: Position | null;
}

export type LiveEvent = VehicleEvent | BinEvent | AlertEvent;

/** Writes one camera's events. `epoch` tells its vehicles from those of an earlier feed with the same frames. */
export function eventWriter(camera: string, clock: Clock, epoch: number) {
  const stamp = (moment: number) => String(clock.stamp(moment));
  const head = <Type extends string>(type: Type, name: string): EventHead<Type> => ({
    type,
    version: 1,
    id: `${camera}/${type}/${name}`,
    camera,
  });
  return {
    vehicle: (vehicle: CountedVehicle): VehicleEvent => ({
      ...head("vehicle", `${epoch}/${vehicle.id}`),
      ...vehicleFields(vehicle, clock),
    }),
    bin: (bin: ClosedBin, run: number): BinEvent => ({
      ...head("bin", `${Math.floor(bin.from)}/${run}`),
      start: stamp(bin.start),
      end: stamp(bin.end),
      coverage: bin.coverage,
      motor_vehicles: bin.coverage > 0 ? motorVolume([bin]) : null,
      pedestrians: bin.coverage > 0 ? bin.pedestrians : null,
      counts: bin.counts.map(({ roadUser: _, ...count }) => count),
    }),
    alert: (alert: Alert, origin: number): AlertEvent => ({
      ...head("alert", `${epoch}/${alert.id}`),
      kind: alert.kind,
      message: ALERT_KINDS[alert.kind],
      time: stamp(origin + alert.time),
      track_ids: alert.trackIds,
      class: alert.class,
      at: alert.at,
    }),
    misfit: (message: string, binStart: number, moment: number): AlertEvent => ({
      ...head("alert", `${binStart}/site-misfit`),
      kind: "site-misfit",
      message,
      time: stamp(moment),
      track_ids: [],
      class: null,
      at: null,
    }),
  };
}
