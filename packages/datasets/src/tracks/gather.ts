import { type Detections, InputError, type Space } from "@trajnet/preprocess";
import { checkHeld, LIMITS } from "../read/limits.js";

/** The rows of one id in one recording, in the order in which they came. */
export interface Gathered<Owner> {
  readonly id: string;
  readonly source: string;
  /** What the caller gave with its first rows. */
  readonly owner: Owner;
  readonly space?: Space;
  readonly clock?: Detections["clock"];
  count: number;
  xy: Float64Array;
  t?: Float64Array;
  frame?: Float64Array;
  /** One for the whole track or, once two rows differ, one for each row. */
  labels: string | string[];
}

interface Held extends Pick<Detections, "x" | "y" | "t" | "frame"> {
  /** Each row's place in the list of ids. */
  readonly group: Int32Array;
}

const EMPTY = new Float64Array();

/** Groups rows by id in two steps: count them as they come, then copy each to an array of the right size. */
export class Gatherer<Owner> {
  private readonly groups: Gathered<Owner>[] = [];
  private readonly bySource = new Map<string, Map<string, number>>();
  private readonly held: Held[] = [];
  private rows = 0;

  add(batch: Detections, owner: Owner): void {
    const { id, label, space, clock, source = "", x, y, t, frame } = batch;
    this.rows += id.length;
    checkHeld(this.rows);
    const places = this.bySource.get(source) ?? new Map<string, number>();
    this.bySource.set(source, places);
    const group = new Int32Array(id.length);
    for (let row = 0, place = 0; row < id.length; row++) {
      if (row === 0 || id[row] !== id[row - 1]) {
        place = places.get(id[row]) ?? this.groups.length;
        if (place === this.groups.length) {
          places.set(id[row], place);
          this.groups.push({
            id: id[row],
            source,
            owner,
            space,
            clock,
            count: 0,
            xy: EMPTY,
            t: undefined,
            frame: undefined,
            labels: label?.[row] ?? "",
          });
        }
      }
      group[row] = place;
      const track = this.groups[place];
      const own = label === undefined ? "" : label[row];
      if (own !== track.labels) {
        if (typeof track.labels === "string") track.labels = Array(track.count).fill(track.labels);
        track.labels.push(own);
      }
      if (++track.count > LIMITS.trackPoints) {
        throw new InputError(
          `${source}: track "${track.id}" has more than ${LIMITS.trackPoints.toLocaleString("en")} points, which is the limit.`,
        );
      }
    }
    this.held.push({ group, x, y, t, frame });
  }

  finish(): Gathered<Owner>[] {
    const filled = new Int32Array(this.groups.length);
    this.held.reverse();
    // Letting go of each batch as it is copied keeps the peak of memory down.
    for (let batch = this.held.pop(); batch; batch = this.held.pop()) copyRows(batch, this.groups, filled);
    return this.groups;
  }
}

function copyRows({ group, x, y, t, frame }: Held, groups: readonly Gathered<unknown>[], filled: Int32Array): void {
  for (let row = 0; row < group.length; row++) {
    const track = groups[group[row]];
    const point = filled[group[row]]++;
    if (point === 0) {
      track.xy = new Float64Array(2 * track.count);
      track.t = t && new Float64Array(track.count);
      track.frame = frame && new Float64Array(track.count);
    }
    track.xy[2 * point] = x[row];
    track.xy[2 * point + 1] = y[row];
    if (track.t !== undefined && t !== undefined) track.t[point] = t[row];
    else track.t = undefined;
    if (track.frame !== undefined && frame !== undefined) track.frame[point] = frame[row];
    else track.frame = undefined;
  }
}
