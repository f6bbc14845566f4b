import { InputError } from "@trajnet/preprocess";
import type { AlertKind } from "../alerts/alert.js";
import type { TrafficCount } from "../count-traffic.js";
import type { Site } from "../site.js";
import type { RoadUser } from "../vehicle.js";
import { movementColors } from "./colors.js";
import { dayOf, showDate, showTime } from "./times.js";

/** Paths are stored on a grid with this many steps across the site, which is finer than any screen shows. */
const GRID_STEPS = 2000;
/** Several days of a busy junction. Beyond it, only an even share of the ordinary vehicles keep their paths. */
const MOST_PATHS = 150_000;

/** Steps on the grid from the site's least corner, each from the point before: dx0, dy0, dx1, dy1, … */
export type PackedPath = readonly number[];

export type PageVehicle = readonly [
  trackIds: string,
  /** An index into the movements, or -1. */
  movement: number,
  kind: string,
  roadUser: RoadUser,
  time: number,
  shownTime: string,
  confidence: number,
  reason: string | null,
  anomaly: AlertKind | null,
  path: PackedPath,
];

/** All that the page's script knows. */
export interface PageData {
  readonly site: Site;
  /** The grid's step, in the tracks' units. */
  readonly step: number;
  readonly movements: readonly { readonly name: string; readonly color: string }[];
  readonly vehicles: readonly PageVehicle[];
  readonly alerts: readonly { readonly at: readonly number[]; readonly path: PackedPath }[];
  readonly background?: { readonly type: string; readonly base64: string };
}

export function pageData(count: TrafficCount, background?: Uint8Array): PageData {
  const { site, movements, vehicles } = count;
  const [minX, minY, maxX, maxY] = site.bounds;
  const step = Math.max(maxX - minX, maxY - minY) / GRID_STEPS;
  const pack = (path: readonly number[]) =>
    path
      .map((value, i) => Math.round((value - (i % 2 ? minY : minX)) / step))
      .map((cell, i, cells) => cell - (cells[i - 2] ?? 0));
  const colors = movementColors(movements);
  const indexOf = new Map<string | null, number>(movements.map(({ name }, index) => [name, index]));
  const stride = Math.ceil(vehicles.length / MOST_PATHS);
  const shown = momentShower(count);
  return {
    site,
    step,
    movements: movements.map(({ name }, index) => ({ name, color: colors[index] })),
    vehicles: vehicles.map((vehicle, i) => [
      vehicle.trackIds.join(" "),
      indexOf.get(vehicle.movement) ?? -1,
      vehicle.class,
      vehicle.roadUser,
      // Bins begin on whole seconds, so the fraction decides nothing.
      Math.floor(vehicle.time),
      shown(vehicle.time),
      Math.round(100 * vehicle.confidence),
      vehicle.reason,
      vehicle.anomaly,
      i % stride === 0 || vehicle.anomaly ? pack(vehicle.path) : [],
    ]),
    alerts: alertPaths(count).map((path, i) => ({ at: count.alerts[i].at, path: pack(path) })),
    background: background && embedded(background, site),
  };
}

/** Shows a moment to the second, with its date if the count spans several. */
export function momentShower({ clock, recording }: TrafficCount): (moment: number) => string {
  const oneDay = dayOf(clock, recording.start) === dayOf(clock, recording.end - 1e-3);
  return (moment) => `${oneDay ? "" : `${showDate(clock, moment)}, `}${showTime(clock, moment, true)}`;
}

/** An alert holds the way up to its own moment, and its vehicle holds the whole way. */
function alertPaths({ alerts, vehicles }: TrafficCount): (readonly number[])[] {
  const anomalous = vehicles.filter(({ anomaly }) => anomaly !== null);
  return alerts.map(
    ({ time, trackIds, path }) =>
      anomalous.find((each) => each.firstTime <= time && time <= each.lastTime && each.trackIds.includes(trackIds[0]))
        ?.path ?? path,
  );
}

const SIGNATURES = { png: "\x89PNG", jpeg: "\xff\xd8\xff", gif: "GIF8", webp: "RIFF" };

/** The type of a picture that browsers show. */
function pictureType(bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 4));
  const type = Object.entries(SIGNATURES).find(([, signature]) => head.startsWith(signature))?.[0];
  if (!type) throw new InputError("The background is not a PNG, JPEG, GIF or WebP picture.");
  return `image/${type}`;
}

function embedded(bytes: Uint8Array, { yAxis }: Site): PageData["background"] {
  if (yAxis === "up")
    throw new InputError("A background needs tracks in a picture's coordinates, and these are on a map.");
  return { type: pictureType(bytes), base64: bytes.toBase64() };
}
