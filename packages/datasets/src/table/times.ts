import type { RowOptions } from "../read/options.js";
import { CellProblem, isMissing } from "./cells.js";
import { DAY_SECONDS, dateReader, type Moment, orderShownBy } from "./dates.js";
import { isNumber, type NumberColumn } from "./numbers.js";

/** How a column's values become seconds: `value / perSecond`. */
export interface TimeColumn {
  readonly clock: Moment["clock"];
  readonly utcOffsetSeconds?: number;
  readonly perSecond: number;
  /** Set where a cell is more than a number to divide. It gives seconds. */
  readonly readText?: (cell: string) => number;
}

const UNITS_IN_NAMES: readonly [RegExp, number][] = [
  [/(ms|msecs?|millis|milliseconds?)$/, 1e3],
  [/(us|μs|usecs?|micros|microseconds?)$/, 1e6],
  // "Time in s" and "mins" only end like nanoseconds.
  [/((?<!i)ns|nanos|nanoseconds?)$/, 1e9],
  [/(mins?|minutes)$/, 1 / 60],
  [/^(time|t|zeit)(in)?(h|hrs?)$|hours$/, 1 / 3600],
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
  if (cells.length === 0) return awaitedTimes(name, numbers, options);
  const numeric = cells.filter(isNumber);
  if (2 * numeric.length < cells.length) return textTimes(cells, options);

  const values = numeric.map((cell) => numbers.estimate(cell));
  const within = ([least, most]: number[], value: number): boolean => value >= least && value <= most;
  const named = UNITS_IN_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  const middle = values[values.length >> 1];
  const epochUnit = (named ? [named] : [1, 1e3, 1e6, 1e9]).find((unit) => within(EPOCH_SECONDS, middle / unit));
  if (epochUnit !== undefined) return { clock: "utc", perSecond: epochUnit };
  if (named === undefined && values.every((value) => within(SERIAL_DAYS, value))) {
    const steps = values.map((value, i) => Math.abs(value - values[i - 1])).filter((step) => step > 0);
    if (steps.length > 0 && 2 * steps.filter((step) => step < LARGEST_SERIAL_STEP).length > steps.length) {
      // A spreadsheet keeps whole milliseconds. Unrounded, 17:30 could fall just inside the bin before.
      const readText = (cell: string): number =>
        Math.round(1000 * DAY_SECONDS * (numbers.read(cell) - SERIAL_DAY_OF_EPOCH)) / 1000;
      return { clock: "local", perSecond: 1, readText };
    }
  }
  return { clock: "relative", perSecond: named ?? 1 };
}

/** For a column that starts empty: its first value shows its kind. */
function awaitedTimes(name: string, numbers: NumberColumn, options: RowOptions): TimeColumn {
  let known: TimeColumn | undefined;
  const readText = (cell: string): number => {
    if (isMissing(cell)) return Number.NaN;
    const column = known ?? timeColumn(name, [cell], numbers, options);
    const seconds = column.readText?.(cell) ?? numbers.read(cell) / column.perSecond;
    known = column;
    return seconds;
  };
  return readAsText(readText, () => known);
}

/** A column of text, whose clock is known only once a cell has been read. */
function readAsText(
  readText: (cell: string) => number,
  first: () => Pick<Moment, "clock" | "utcOffsetSeconds"> | undefined,
): TimeColumn {
  return {
    get clock() {
      return first()?.clock ?? "relative";
    },
    get utcOffsetSeconds() {
      return first()?.utcOffsetSeconds;
    },
    perSecond: 1,
    readText,
  };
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
  return readAsText(readText, () => first);
}
