import { type Command, InvalidArgumentError, Option } from "commander";

function parseNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

const EXAMPLES = `
Examples:
  trajnet simulate -o tracks.csv                 labelled tracks, for train and evaluate
  trajnet simulate --minutes 15 -o camera.csv    a tracker's raw rows, for count and watch`;

export function addSimulate(program: Command): void {
  const forRows = (flags: string, description: string): Option => new Option(flags, description).conflicts("tracks");
  program
    .command("simulate")
    .description("write sample data from a simulated intersection, as CSV")
    .option("-o, --out <file>", "the file to write (default: standard output)")
    .option("--tracks <count>", "write this many whole, labelled tracks (default: 600)", parseNumber)
    .addOption(
      forRows("--minutes <number>", "write a tracker's raw rows instead, for this long").argParser(parseNumber),
    )
    .addOption(forRows("--fps <number>", "frames a second of the raw rows (default: 10)").argParser(parseNumber))
    .addOption(forRows("--vehicles-per-hour <number>", "in the raw rows (default: 900)").argParser(parseNumber))
    .addOption(forRows("--truth <file>", "also write what each vehicle in the raw rows really did"))
    .option("--seed <number>", "the same seed gives the same data", parseNumber, 1)
    .addHelpText("after", EXAMPLES)
    .action(async (flags) => (await import("../actions/simulate.js")).simulate(flags));
}
