import { UNCOUNTED_REASONS, type Vehicle } from "../vehicle.js";

/** Every reason that a count may give for leaving something out, in words. */
export const REASONS = {
  ...UNCOUNTED_REASONS,
  "not-recorded": "Passed outside the stated recording, or in an outage",
} as const;

/** A vehicle whose times are moments on the count's clock. */
export interface CountedVehicle extends Omit<Vehicle, "reason"> {
  readonly reason: keyof typeof REASONS | null;
}

/** Moves a vehicle's times by `origin`, and leaves it uncounted if the user says that nothing was recorded then. */
export function onClock(vehicle: Vehicle, origin: number, isRecorded: (moment: number) => boolean): CountedVehicle {
  const time = origin + vehicle.time;
  const moved = { ...vehicle, time, firstTime: origin + vehicle.firstTime, lastTime: origin + vehicle.lastTime };
  const binned = vehicle.movement !== null || vehicle.reason === "pedestrian";
  return binned && !isRecorded(time) ? { ...moved, movement: null, reason: "not-recorded" } : moved;
}
