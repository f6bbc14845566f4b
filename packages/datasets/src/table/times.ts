import type { RowOptions } from "../read/options.js";
import { CellProblem, isMissing } from "./cells.js";
import { DAY_SECONDS, dateReader, type Moment, orderShownBy } from "./dates.js";
import { isNumber, type NumberColumn } from "./numbers.js";

/** How a column's values become seconds: `value / perSecond + offset`. */
export interface TimeColumn {
  readonly clock: Moment["clock"];
  readonly utcOffsetSeconds?: number;
  readonly perSecond: number;
  readonly offset: number;
  /** Set where the cells are not numbers. */
  readonly readText?: (cell: string) => number;
}

const UNITS_IN_NAMES: readonly [RegExp, number][] = [
  [/(ms|msecs?|millis|milliseconds?)$/, 1e3],
  [/(us|μs|usecs?|micros|microseconds?)$/, 1e6],
  [/(ns|nanos|nanoseconds?)$/, 1e9],
  [/(min|minutes)$/, 1 / 60],
];
/** 1980 to 2100. No video is ten years long, so a number in this range, in any unit, counts from the Unix epoch. */
const EPOCH_SECONDS = [3.15e8, 4.1e9];
/** Spreadsheets count days from the end of 1899. These are 1995 and 2064. */
const SERIAL_DAYS = [34_700, 60_000];
const SERIAL_DAY_OF_EPOCH = 25_569;
/** Under three minutes as days; as seconds it would be over 500 frames a second. */
const LARGEST_SERIAL_STEP = 0.002;
const HOUR_SECONDS = 3600;

/** Works out a time column's unit and clock from its simplified name and a sample of its cells. */
export function timeColumn(
  name: string,
  sample: readonly string[],
  numbers: NumberColumn,
  options: RowOptions,
): TimeColumn {
  const cells = sample.filter((cell) => !isMissing(cell));
  const numeric = cells.filter(isNumber);
  if (2 * numeric.length < cells.length) return textTimes(cells, options);

  const values = numeric.map((cell) => numbers.estimate(cell));
  const within = ([least, most]: number[], value: number): boolean => value >= least && value <= most;
  const named = UNITS_IN_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  const middle = values[values.length >> 1];
  const epochUnit = (named ? [named] : [1, 1e3, 1e6, 1e9]).find((unit) => within(EPOCH_SECONDS, middle / unit));
  if (epochUnit !== undefined) return { clock: "utc", perSecond: epochUnit, offset: 0 };
  if (named === undefined && values.every((value) => within(SERIAL_DAYS, value))) {
    const steps = values.map((value, i) => Math.abs(value - values[i - 1])).filter((step) => step > 0);
    if (steps.length > 0 && 2 * steps.filter((step) => step < LARGEST_SERIAL_STEP).length > steps.length) {
      return { clock: "local", perSecond: 1 / DAY_SECONDS, offset: -SERIAL_DAY_OF_EPOCH * DAY_SECONDS };
    }
  }
  return { clock: "relative", perSecond: named ?? 1, offset: 0 };
}

function textTimes(cells: readonly string[], options: RowOptions): TimeColumn {
  const read = dateReader(options.dateOrder ?? orderShownBy(cells.find(orderShownBy) ?? ""));
  let first: Moment | undefined;
  let [lastCell, lastSeconds, midnights] = ["", Number.NaN, 0];
  const readText = (cell: string): number => {
    if (cell === lastCell && cell !== "") return lastSeconds + midnights * DAY_SECONDS;
    if (isMissing(cell)) return Number.NaN;
    const moment = read(cell);
    first ??= moment;
    const { clock } = first;
    if (moment.clock !== clock)
      throw new CellProblem("but earlier rows differ from it in having a date or a time zone");
    // A time of day starts again at midnight.
    const jump = moment.seconds - lastSeconds;
    if (clock === "relative" && Math.abs(Math.abs(jump) - DAY_SECONDS) < HOUR_SECONDS) midnights -= Math.sign(jump);
    [lastCell, lastSeconds] = [cell, moment.seconds];
    return lastSeconds + midnights * DAY_SECONDS;
  };
  return {
    get clock() {
      return first?.clock ?? "relative";
    },
    get utcOffsetSeconds() {
      return first?.utcOffsetSeconds;
    },
    perSecond: 1,
    offset: 0,
    readText,
  };
}
