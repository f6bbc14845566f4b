import type { Space } from "./space.js";

/** A batch of a tracker's rows, in columns of equal length. A column that the source lacks is absent. */
export interface Detections {
  /** The tracker's id of each row's object, as text. */
  readonly id: readonly string[];
  /** The position; for a box, its centre. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Seconds, on the {@link Detections.clock}. */
  readonly t?: Float64Array;
  readonly frame?: Float64Array;
  /** The box's size, in the units of x and y. */
  readonly width?: Float64Array;
  readonly height?: Float64Array;
  /** What the object is (car, bus), as the source spells it. */
  readonly class?: readonly string[];
  readonly confidence?: Float64Array;
  /** The class of the whole track, to train on. */
  readonly label?: readonly string[];
  readonly space?: Space;
  /**
   * What `t` counts from: `utc` is the Unix epoch, `local` is a wall clock of unknown zone read as if it were UTC, and
   * `relative` (the default) is an unknown moment, such as the start of a video.
   */
  readonly clock?: "utc" | "local" | "relative";
  /** How far ahead of UTC the source's first time was written, as in 07:00+02:00. `t` is in UTC all the same. */
  readonly utcOffsetSeconds?: number;
  /** The recording that the rows belong to. Equal ids in different recordings are different objects. */
  readonly source?: string;
}
