import type { Command } from "commander";
import { addReadingOptions } from "../files/reading-options.js";

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("show what is understood of track files")
    .argument("[files...]", "track files or folders; - or none for standard input")
    .option("--json", "print JSON")
    .option("--plot <file>", "draw the tracks, as SVG")
    .addHelpText("after", "\nExample:\n  trajnet inspect buses.csv --columns id=trip_id --plot buses.svg")
    .action(async (files, flags) => (await import("../actions/inspect.js")).inspect(files, flags));
  addReadingOptions(command);
}
