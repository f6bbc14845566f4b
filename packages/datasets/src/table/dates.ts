import type { RowOptions } from "../read/options.js";
import { CellProblem } from "./cells.js";

/** A moment, as seconds on a clock. */
export interface Moment {
  readonly seconds: number;
  /** `relative` for a time of day with no date. */
  readonly clock: "utc" | "local" | "relative";
  readonly utcOffsetSeconds?: number;
}

type DateOrder = RowOptions["dateOrder"];

export const DAY_SECONDS = 86_400;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const TIME = String.raw`(\d{1,4}):(\d\d?)(?::(\d\d?(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)? ?(?:([+-]\d\d?):?(\d\d)?)?(?:\[.*\]| \(.*\))?`;
const DATE_AND_TIME = new RegExp(`^(.*?)(?:(?:^|t|[ _,]+(?:at )?)${TIME})?$`, "i");
const COMPACT = /^(\d{4})(\d\d)(\d\d)[t_ -](\d\d)(\d\d)(\d\d)/i;
const NUMERIC_DATE = /^(\d{1,4})([-/.]) ?(\d\d?)[-/.] ?(\d{1,4})\.?$/;
const LONGEST_DATE_CHARACTERS = 100;

/** Days since 1970 began, or NaN if the calendar has no such day. */
function dayNumber(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year < 100 ? year + (year < 69 ? 2000 : 1900) : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.getTime() / 1000 / DAY_SECONDS
    : Number.NaN;
}

/** The order of day and month that a cell proves, if any. */
export function orderShownBy(cell: string): DateOrder {
  const [, first, second] = /^(\d\d?)[-/.] ?(\d\d?)[-/.]/.exec(cell) ?? [];
  if (Number(first) > 12) return "dmy";
  return Number(second) > 12 ? "mdy" : undefined;
}

function readDay(date: string, order: DateOrder): number {
  const numeric = NUMERIC_DATE.exec(date);
  if (numeric) {
    const [first, second, third] = [numeric[1], numeric[3], numeric[4]].map(Number);
    if (numeric[1].length === 4) return dayNumber(first, second, third);
    // Nobody who writes the month first uses dots.
    const settled = order ?? (numeric[2] === "." || first === second ? "dmy" : orderShownBy(date));
    if (settled === undefined) {
      throw new CellProblem(
        "where the day or the month may come first. Say which with --date-order dmy or --date-order mdy",
      );
    }
    return settled === "dmy" ? dayNumber(third, second, first) : dayNumber(third, first, second);
  }
  const month = MONTHS.findIndex((name) => date.toLowerCase().includes(name)) + 1;
  const numbers = date.match(/\d+/g) ?? [];
  if (month === 0 || numbers.length !== 2) return Number.NaN;
  const [day, year] = numbers[0].length === 4 ? numbers.toReversed() : numbers;
  return dayNumber(Number(year), month, Number(day));
}

/** Makes a reader of dates and times in their usual spellings. It keeps the last day, which most rows share. */
export function dateReader(order: DateOrder): (cell: string) => Moment {
  let [lastDate, day] = ["", 0];
  return (cell) => {
    const text = cell.slice(0, LONGEST_DATE_CHARACTERS).replace(COMPACT, "$1-$2-$3T$4:$5:$6").replace(/\s/g, " ");
    const [, date, hours = "0", minutes = "0", seconds = "0", half, zone, zoneHours, zoneMinutes = "0"] =
      DATE_AND_TIME.exec(text) as RegExpExecArray;
    if (date !== lastDate) [day, lastDate] = [date === "" ? 0 : readDay(date, order), date];
    const hour = half === undefined ? Number(hours) : (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0);
    const second = Number(seconds.replace(",", "."));
    if (Number.isNaN(day) || (hour > 24 && date !== "") || Number(minutes) > 59 || second >= 61) {
      throw new CellProblem("where a number or a date and time was expected");
    }
    const offset = zoneHours === undefined ? 0 : 3600 * Number(zoneHours) + 60 * Number(zoneHours[0] + zoneMinutes);
    const whole = DAY_SECONDS * day + 3600 * hour + 60 * Number(minutes) - offset;
    if (date === "") return { seconds: whole + second, clock: "relative" };
    if (zoneHours !== undefined) return { seconds: whole + second, clock: "utc", utcOffsetSeconds: offset };
    return { seconds: whole + second, clock: zone === undefined ? "local" : "utc" };
  };
}

const IN_NAME =
  /(?<!\d)((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:[-_ T]| at )?(\d\d)[-_.:h]?(\d\d)(?:[-_.:m]?(\d\d))?(Z)?/;

/** The date and time in a file's name, year first, as cameras write it: 2024-05-14_07-30-00 or 20240514T073000. */
export function momentInName(name: string): Moment | undefined {
  const match = IN_NAME.exec(name);
  if (match === null) return undefined;
  const [year, month, day, hour, minute, second] = match.slice(1, 7).map((digits = "0") => Number(digits));
  const seconds = DAY_SECONDS * dayNumber(year, month, day) + 3600 * hour + 60 * minute + second;
  if (Number.isNaN(seconds) || hour > 23 || minute > 59 || second > 59) return undefined;
  return { seconds, clock: match[7] ? "utc" : "local" };
}
