import type { AlertKind } from "./alerts/alert.js";

/** Why something that was tracked is not counted, with each reason in words. */
export const UNCOUNTED_REASONS = {
  "false-detection": "Seen too briefly to be a vehicle",
  parked: "Never moved",
  pedestrian: "A person on foot",
  rider: "A person on a bicycle or motorcycle, which is counted itself",
  duplicate: "A second track on a vehicle that is counted itself",
  "not-traffic": "Of a class that is no road user",
  fragment: "Seen only before the junction, or only after it",
  ambiguous: "Too little was seen to tell its movement",
  "no-movement": "Follows none of the site's movements",
  ignored: "Its movement is ignored",
  excluded: "Inside an excluded area",
} as const;

export type UncountedReason = keyof typeof UNCOUNTED_REASONS;

/** Only `motor` counts toward peak hours and UTDF. */
export type RoadUser = "motor" | "bicycle" | "pedestrian" | "other";

/** One tracked thing, put together from all of its tracks. Times are seconds: the rows' `t`, or frame over fps. */
export interface Vehicle {
  /** Its first track's id and first time, as in `17@63.2`. The same rows always give the same ids. */
  readonly id: string;
  /** The tracker's ids, in order of first appearance. */
  readonly trackIds: readonly string[];
  /** The movement's name; null when uncounted. */
  readonly movement: string | null;
  /** The key, such as `A-C`, of the legs that it drove between, before any merge; null where they are unknown. */
  readonly route: string | null;
  /** Null when counted. */
  readonly reason: UncountedReason | null;
  /** By vote: car, truck, bus, van, motorcycle, bicycle, pedestrian, a name of the user's, or `unknown`. */
  readonly class: string;
  readonly roadUser: RoadUser;
  /** When it was nearest the junction's middle. */
  readonly time: number;
  readonly firstTime: number;
  readonly lastTime: number;
  /** From 0 to 1: how sure the movement is. */
  readonly confidence: number;
  readonly anomaly: AlertKind | null;
  /** Its way over the ground, thinned for drawing: x0, y0, x1, y1, … */
  readonly path: readonly number[];
}
