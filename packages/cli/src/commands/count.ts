import { type Command, InvalidArgumentError, Option } from "commander";
import { addReadingOptions, type ReadingFlags } from "../files/reading-options.js";
import { wholeNumberFrom } from "../terminal/numbers.js";

/** The options that `count` and `watch` share. */
export interface SiteFlags extends ReadingFlags {
  readonly start?: string;
  readonly timeZone?: string;
  readonly classes?: Record<string, string>;
}

export interface CountFlags extends SiteFlags {
  readonly out: string;
  readonly site?: string;
  readonly north?: number;
  readonly yAxis?: "up" | "down";
  readonly end?: string;
  readonly outage?: string[];
  readonly title?: string;
  readonly background?: string;
  readonly intersectionId?: number;
  readonly seed?: number;
}

const EXAMPLES = `
Writes report.html, vehicles.csv, counts.csv, peak-hours.csv, utdf.csv and site.json.

Examples:
  trajnet count tracks.csv --fps 10 --out report/
  trajnet count monday.csv --fps 10 --north 109 --start 2025-06-02T07:00 --end 19:00 --out monday/
  trajnet count tuesday.csv --site monday/site.json --start 2025-06-03T07:00 --outage 09:10/09:40 --out tuesday/`;

function parseClasses(list: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = list.split(",").map((pair) => pair.split("=").map((side) => side.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes(""))) {
    throw new InvalidArgumentError("Write it as 2=car,7=truck,0=pedestrian.");
  }
  return { ...earlier, ...Object.fromEntries(pairs) };
}

function parseDegrees(text: string): number {
  const degrees = text.trim() === "" ? Number.NaN : Number(text);
  if (!(Math.abs(degrees) <= 360)) throw new InvalidArgumentError("It must be a number of degrees, from 0 to 360.");
  return degrees < 0 ? degrees + 360 : degrees;
}

export const classesOption = (): Option =>
  new Option("--classes <list>", "what the tracker's classes mean, as 2=car,7=truck,0=pedestrian").argParser(
    parseClasses,
  );

export function addCount(program: Command): void {
  const command = program
    .command("count")
    .description("count turning movements in a tracker's output, with no labels and no drawn lines")
    .argument("[files...]", "files or folders of one camera's tracks (default: standard input)")
    .requiredOption("-o, --out <folder>", "where to write the results")
    .optionsGroup("The site:")
    .option("--site <file>", "count with the movements, names, edits and settings of an earlier site.json")
    .option("--north <degrees>", "north, clockwise from the top of the picture, for names such as NBL", parseDegrees)
    .addOption(new Option("--y-axis <way>", "which way y points, for plain x and y columns").choices(["up", "down"]))
    .addOption(classesOption())
    .option("--seed <number>", "for learning the site", wholeNumberFrom(0))
    .optionsGroup("The clock:")
    .option("--start <time>", "when the recording began, as 2025-06-03T07:00")
    .option("--end <time>", "when it ended: a date and time, a time, or seconds from the start")
    .option(
      "--outage <from/to>",
      "when nothing was recorded, as 09:10/09:40; repeatable",
      (outage, earlier: string[] = []) => [...earlier, outage],
    )
    .option("--time-zone <zone>", "the site's zone, as America/Toronto or +02:00")
    .optionsGroup("The results:")
    .option("--title <text>", "the report's heading (default: the first file's name)")
    .option("--background <image>", "a frame from the camera, to draw the tracks on")
    .option("--intersection-id <number>", "INTID in utdf.csv (default: 1)", wholeNumberFrom(0))
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], flags: CountFlags) => (await import("../actions/count.js")).count(files, flags));
  addReadingOptions(command, "detections");
}
