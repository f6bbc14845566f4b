import type { Parked } from "../repair/repairer.js";

/** Rows may be this many seconds out of order. Older ones are late, and are dropped. */
export const LATE_SECONDS = 1;

/** What another counter needs to take over, given the rows from `openSince` on. It is plain JSON. */
export interface Checkpoint {
  /** The time of the latest row. */
  readonly time: number;
  /** The first time of the oldest open vehicle. */
  readonly openSince: number;
  /** The open vehicles' tracks: the source, the id and the first time of each. */
  readonly open: readonly (readonly [string, string, number])[];
  /** What has been emitted as parked, and is still being tracked. */
  readonly parked: readonly Parked[];
}

/** Tells whether a replayed row belongs to a vehicle that had been emitted by the time of the checkpoint. */
export function alreadyEmitted({ time, open }: Checkpoint): (source: string, id: string, t: number) => boolean {
  const since = new Map<string, number>();
  for (const [source, id, start] of open)
    since.set(`${source}\n${id}`, Math.min(start, since.get(`${source}\n${id}`) ?? start));
  return (source, id, t) => t < time && t < (since.get(`${source}\n${id}`) ?? time);
}
