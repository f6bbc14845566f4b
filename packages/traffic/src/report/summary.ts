import { motorVolume } from "../count/bins.js";
import type { CountedVehicle } from "../count/counted-vehicle.js";
import type { TrafficCount } from "../count-traffic.js";
import { figure, plural } from "./markup.js";
import { showPeriod } from "./times.js";

/** The reasons that leave out what may well be a real vehicle. */
export const UNPLACED = ["fragment", "ambiguous", "no-movement"];
export const PEAK_NAMES = { morning: "Morning peak", afternoon: "Afternoon peak", recording: "Peak hour" };

export const showFactor = (factor: number | null): string => factor?.toFixed(3) ?? "–";

/** A count's headline figures. */
export function totalsOf({ bins, vehicles }: TrafficCount) {
  const total = (wanted: (vehicle: CountedVehicle) => boolean) => vehicles.filter(wanted).length;
  return {
    motor: motorVolume(bins),
    bicycles: total(({ roadUser, movement }) => roadUser === "bicycle" && movement !== null),
    pedestrians: total(({ reason }) => reason === "pedestrian"),
    unplaced: total(({ reason }) => UNPLACED.includes(reason ?? "")),
    alerted: total(({ anomaly }) => anomaly !== null),
  };
}

/**
 * A count in a few lines of plain text.
 *
 * @example
 * console.log(summarize(count)); // 1,236 motor vehicles in 12 movements, Tue 3 Jun 2025, 07:00–08:00 …
 */
export function summarize(count: TrafficCount): string {
  const { movements, bins, clock, recording, peakHours } = count;
  const { motor, bicycles, pedestrians, unplaced, alerted } = totalsOf(count);
  const lines = [
    `${plural(motor, "motor vehicle")} in ${plural(movements.length, "movement")}, ${showPeriod(clock, recording)}`,
    `  ${movements.map(({ name }) => `${name} ${figure(motorVolume(bins, [name]))}`).join(", ")}`,
    bicycles + pedestrians > 0 && `${plural(bicycles, "bicycle")} and ${plural(pedestrians, "pedestrian")}`,
    ...peakHours.map(
      (hour) =>
        `${PEAK_NAMES[hour.period]}: ${showPeriod(clock, hour)}, ${plural(hour.volume, "vehicle")}, factor ${showFactor(hour.factor)}`,
    ),
    `${figure(unplaced)} moved with no clear movement; ${figure(alerted)} raised an alert`,
  ];
  return lines.filter(Boolean).join("\n");
}
