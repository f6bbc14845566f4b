import { type Command, InvalidArgumentError, Option } from "commander";

/** What the options below parse to. */
export interface ReadingFlags {
  readonly columns?: Record<string, string>;
  readonly fps?: number;
  readonly dateOrder?: "dmy" | "mdy";
  readonly decimal?: "point" | "comma";
  readonly encoding?: string;
  readonly consecutive?: boolean;
  readonly labels?: string;
  readonly variable?: string;
  readonly anchor?: "bottom" | "centre";
}

function parseColumns(list: string, earlier: Record<string, string> = {}): Record<string, string> {
  // A column's own name may hold a comma.
  const pairs = list.split(/,(?=\s*\w+\s*=)/).map((pair) => {
    const [, key, column] = /^\s*(\w+)\s*=(.*)$/.exec(pair) ?? [];
    if (key === undefined) throw new InvalidArgumentError("Write it as id=trip_id,x=3.");
    return [key.toLowerCase(), column.trim()];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

function parseRate(text: string): number {
  const [frames, seconds = "1"] = text.split("/");
  const rate = Number(frames) / Number(seconds);
  if (!(rate > 0 && Number.isFinite(rate)))
    throw new InvalidArgumentError("It must be a number above 0, such as 29.97.");
  return rate;
}

/** Adds the options that say how to read the input: whole `tracks`, a study's `detections`, or a live `feed`. */
export function addReadingOptions(command: Command, input: "tracks" | "detections" | "feed" = "tracks"): Command {
  const feed = [
    new Option(
      "--columns <list>",
      "columns by name or position from 1, as id=trip_id,x=3; the keys are id, x, y, frame, time, label, class, left, top, width, height and more",
    ).argParser(parseColumns),
    new Option("--fps <number>", "frames a second, for rows that have frames but no times").argParser(parseRate),
    new Option("--date-order <order>", "how to read 01/02/2024").choices(["dmy", "mdy"]),
    new Option("--decimal <mark>", "how to read 1,234").choices(["point", "comma"]),
  ];
  const files = [
    new Option("--encoding <name>", "for text that is not UTF-8, such as windows-1252"),
    new Option("--consecutive", "the files follow one another in time, in the order given"),
    new Option("--variable <name>", "the variable that holds the tracks, in a MAT file with several"),
  ];
  const tracks = [
    new Option("--labels <file>", "a table of id and label, such as the corrected output of classify or cluster"),
    new Option("--anchor <point>", "the point of a box to follow (default: bottom)").choices(["bottom", "centre"]),
  ];
  const options = { feed, detections: [...feed, ...files], tracks: [...feed, ...files, ...tracks] }[input];
  for (const option of options) command.addOption(option.helpGroup("Reading:"));
  return command;
}
