import { type Detections, originNear, projectionAround, type Space } from "@trajnet/preprocess";
import type { Findings } from "../read/findings.js";
import type { Plan } from "./plan.js";
import type { TimeColumn } from "./times.js";

/** A row's numbers, as the file has them, sit side by side in these slots. A box's second corner shares its size's. */
export const [X, Y, WIDTH, HEIGHT, TIME, FRAME, CONFIDENCE, NUMBER_SLOTS] = [0, 1, 2, 3, 4, 5, 6, 7];
/** Its words are in one array for each of these. */
export const [ID, CLASS, LABEL, RECORDING] = [0, 1, 2, 3];

/** Rows that have been read but not yet handed on. */
export interface HeldRows {
  readonly count: number;
  readonly numbers: Float64Array;
  readonly words: readonly string[][];
}

/** Turns rows `from` up to `to` into columns of centres, metres and seconds. */
export function toBatch(
  { numbers, words }: HeldRows,
  [from, to]: readonly [number, number],
  { columns, fps, space }: Plan,
  time: TimeColumn | undefined,
  findings: Findings,
): Detections {
  const column = (slot: number): Float64Array => {
    const values = new Float64Array(to - from);
    for (let i = 0, at = from * NUMBER_SLOTS + slot; i < values.length; i++, at += NUMBER_SLOTS)
      values[i] = numbers[at];
    return values;
  };
  const batch: { -readonly [Key in keyof Detections]: Detections[Key] } = {
    id: words[ID].slice(from, to),
    x: column(X),
    y: column(Y),
  };
  if (columns.frame !== undefined) batch.frame = column(FRAME);
  if (time !== undefined) [batch.t, batch.clock] = [rescaled(column(TIME), time.perSecond), time.clock];
  else if (fps !== undefined) [batch.t, batch.clock] = [rescaled(column(FRAME), fps), "relative"];
  if (columns.width !== undefined || columns.right !== undefined)
    [batch.width, batch.height] = [column(WIDTH), column(HEIGHT)];
  if (columns.left !== undefined) {
    centre(batch.x, batch.width as Float64Array, columns.right !== undefined);
    centre(batch.y, batch.height as Float64Array, columns.right !== undefined);
  }
  if (time?.utcOffsetSeconds !== undefined) batch.utcOffsetSeconds = time.utcOffsetSeconds;
  if (columns.confidence !== undefined) batch.confidence = column(CONFIDENCE);
  if (columns.class !== undefined) batch.class = words[CLASS].slice(from, to);
  if (columns.label !== undefined) batch.label = words[LABEL].slice(from, to);
  if (columns.recording !== undefined) batch.source = words[RECORDING][from];
  if (columns.longitude !== undefined) batch.space = project(batch.x, batch.y, findings);
  else if (space !== undefined) batch.space = space;
  return batch;
}

function rescaled(values: Float64Array, perSecond: number): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] /= perSecond;
  return values;
}

function centre(starts: Float64Array, sizes: Float64Array, sizesAreEnds: boolean): void {
  for (let i = 0; i < starts.length; i++) {
    const size = sizesAreEnds ? sizes[i] - starts[i] : sizes[i];
    starts[i] += size / 2;
    sizes[i] = Math.abs(size);
  }
}

function project(x: Float64Array, y: Float64Array, findings: Findings): Space {
  findings.origin ??= originNear(x[0], y[0]);
  const projection = projectionAround(findings.origin);
  const point = new Float64Array(2);
  for (let i = 0; i < x.length; i++) {
    projection.toMetres(x[i], y[i], point);
    x[i] = point[0];
    y[i] = point[1];
  }
  return { kind: "geographic", origin: findings.origin };
}
