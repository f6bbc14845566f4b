import { type Detections, InputError } from "@trajnet/preprocess";

/** Each row's time in seconds: its own, or its frame over the frame rate. */
export function rowTimes({ t, frame }: Detections, fps: number | undefined): Float64Array {
  if (t) return t;
  if (!frame)
    throw new InputError("The rows have no frame or time column, and counting needs to know when they were seen.");
  if (fps === undefined)
    throw new InputError("The rows have frame numbers but no times. Give the frame rate with --fps.");
  if (!(fps > 0 && Number.isFinite(fps)))
    throw new InputError(`The frame rate is ${fps}, where a positive number was expected.`);
  return frame.map((number) => number / fps);
}

/** Over 30,000 years. Far beyond it, a number is too coarse to hold fractions of a second. */
const MOST_SECONDS = 1e12;

/** Whether a row has a time and a place. */
export const isUsable = (t: number, x: number, y: number): boolean =>
  Math.abs(t) < MOST_SECONDS && Number.isFinite(x + y);
