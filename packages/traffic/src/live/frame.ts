import { type Detections, InputError } from "@trajnet/preprocess";

/** One object in a frame, as a tracker gives it. */
export interface TrackedObject {
  readonly id: string | number;
  /** Its position; for a box, the centre. */
  readonly x: number;
  readonly y: number;
  readonly width?: number;
  readonly height?: number;
  readonly class?: string | number;
}

/** One frame of a camera. With neither `time` nor `frame`, it is timed by its arrival. */
export interface Frame {
  /** A date, or seconds from the start. */
  readonly time?: Date | number;
  readonly frame?: number;
  readonly objects: readonly TrackedObject[];
}

/** An empty frame still tells the time, so it becomes a row with no position, which the counter passes over. */
const NOTHING: TrackedObject = { id: "", x: Number.NaN, y: Number.NaN };

export function detectionsOf({ time, frame, objects }: Frame): Detections {
  const when = time instanceof Date ? time.getTime() / 1000 : (time ?? frame ?? 0);
  if (!Number.isFinite(when)) throw new InputError(`A frame's time is ${when}, where a number or a date was expected.`);
  const lost = objects.find(
    ({ id, x, y }) => id === undefined || id === null || !Number.isFinite(x) || !Number.isFinite(y),
  );
  if (lost) throw new InputError(`${JSON.stringify(lost)} is not a tracked object, which needs an id, an x and a y.`);
  const rows = objects.length > 0 ? objects : [NOTHING];
  // One buffer for all five columns, since a frame is small and making a buffer is not.
  const numbers = new Float64Array(5 * rows.length);
  const [x, y, width, height, times] = [0, 1, 2, 3, 4].map((i) =>
    numbers.subarray(i * rows.length, (i + 1) * rows.length),
  );
  rows.forEach((row, i) => {
    x[i] = row.x;
    y[i] = row.y;
    width[i] = row.width ?? Number.NaN;
    height[i] = row.height ?? Number.NaN;
    times[i] = when;
  });
  return {
    id: rows.map(({ id }) => String(id)),
    class: rows.map((row) => String(row.class ?? "")),
    x,
    y,
    width,
    height,
    t: time === undefined ? undefined : times,
    frame: frame === undefined ? undefined : times,
    clock: time instanceof Date ? "utc" : "relative",
  };
}
