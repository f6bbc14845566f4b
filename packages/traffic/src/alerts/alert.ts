import type { Position } from "../site.js";

/** The kinds of alert, with each in words. */
export const ALERT_KINDS = {
  "wrong-way": "Drove against the traffic",
  "off-path": "Left the usual paths",
  stopped: "Stopped where traffic doesn't stop",
  "forbidden-movement": "Made a movement that the site forbids",
  "unusual-movement": "Made a movement that the site hardly ever sees",
} as const;

export type AlertKind = keyof typeof ALERT_KINDS;

/** Something that a person should look at. A vehicle raises each kind at most once, before it is itself emitted. */
export interface Alert {
  /** The track's id and first time, and the kind, as in `17@63.2/wrong-way`. The same rows always give the same ids. */
  readonly id: string;
  readonly kind: AlertKind;
  /** The tracker's ids of the vehicle so far. */
  readonly trackIds: readonly string[];
  readonly class: string;
  /** When and where it happened, on the same clock as a vehicle's times. */
  readonly time: number;
  readonly at: Position;
  /** The vehicle's way so far, thinned for drawing: x0, y0, x1, y1, … */
  readonly path: readonly number[];
}
