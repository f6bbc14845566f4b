import type { Command } from "commander";
import { type BackendName, backendOption } from "../backends/option.js";
import { addReadingOptions, type ReadingFlags } from "../files/reading-options.js";

export interface ClassifyFlags extends ReadingFlags {
  readonly model: string;
  readonly backend?: BackendName;
}

const EXAMPLES = `
Writes CSV: id, label, confidence (0 to 1) and novelty (above 1 for a track unlike all in training).

Example:
  trajnet classify tracks.csv --model site.model > labels.csv`;

export function addClassify(program: Command): void {
  const command = program
    .command("classify")
    .description("label tracks with a model")
    .argument("[files...]", "files or folders of tracks (default: standard input)")
    .requiredOption("-m, --model <model>", "a model file from trajnet train")
    .addOption(backendOption())
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], flags: ClassifyFlags) =>
      (await import("../actions/classify.js")).classify(files, flags),
    );
  addReadingOptions(command);
}
