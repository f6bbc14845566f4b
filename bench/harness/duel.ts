import { measureTime } from "@trajnet/eval";
import { header, row } from "./table.js";

/** Does the work once, and gives the seconds that it took for each item. */
export type Contender = () => number | Promise<number>;

/** Repeats of short work fill about this long, so that the clock's grain does not show. */
const LAP_SECONDS = 0.05;

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Times `work`, which handles `items` items, in this process. */
export function timed(items: number, work: () => unknown): Contender {
  let repeats = 1;
  return async () => {
    const { seconds } = await measureTime(work, { warmUps: 0, repeats });
    const mean = seconds.reduce((sum, lap) => sum + lap) / repeats;
    repeats = Math.ceil(LAP_SECONDS / mean);
    return mean / items;
  };
}

export function duelHeader(): void {
  header("work", "peer", "ours", "the peer's", "times as fast (range)");
}

/** Runs the two alternately, after a round of warm-up. Prints their median times and the rounds' ratios. */
export async function duel(
  work: string,
  peerName: string,
  ours: Contender,
  peer: Contender,
  rounds = 9,
): Promise<number> {
  const laps: [number, number][] = [];
  for (let round = 0; round <= rounds; round++) laps.push([await ours(), await peer()]);
  laps.shift();
  const ratios = laps.map(([our, their]) => their / our);
  const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((ratio) =>
    ratio.toFixed(2),
  );
  const times = [0, 1].map((side) => duration(median(laps.map((lap) => lap[side]))));
  row(work, peerName, ...times, `${middle} (${least}–${most})`);
  return median(ratios);
}

/** The quickest of some settings, such as batch sizes. */
export async function quickest<Setting>(
  settings: readonly Setting[],
  contender: (setting: Setting) => Contender,
): Promise<Setting> {
  const contenders = settings.map(contender);
  const best = settings.map(() => Infinity);
  for (let round = 0; round < 3; round++) {
    for (const [i, run] of contenders.entries()) best[i] = Math.min(best[i], await run());
  }
  return settings[best.indexOf(Math.min(...best))];
}

export function duration(seconds: number): string {
  if (seconds >= 1) return `${seconds.toPrecision(3)} s`;
  return seconds >= 1e-3 ? `${(1e3 * seconds).toPrecision(3)} ms` : `${(1e6 * seconds).toPrecision(3)} µs`;
}
