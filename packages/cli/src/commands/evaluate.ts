import type { Protocol } from "@trajnet/eval";
import { type Command, Option } from "commander";
import { addReadingOptions, type ReadingFlags } from "../files/reading-options.js";
import { wholeNumberFrom } from "../terminal/numbers.js";
import { addTrainingOptions, protocolOption, type TrainingFlags, threadsOption } from "./training-options.js";

export interface EvaluateFlags extends TrainingFlags, ReadingFlags {
  readonly folds?: number;
  readonly test?: string[];
  readonly seeds?: number;
  readonly protocol?: Protocol;
  readonly threads?: number;
  readonly json?: boolean;
}

const EXAMPLES = `
Examples:
  trajnet evaluate labelled.csv --folds 5 --seeds 3
  trajnet evaluate monday.csv --test tuesday.csv --json`;

export function addEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("measure accuracy on tracks held out of training")
    .argument("[files...]", "files or folders of labelled tracks (default: standard input)")
    .addOption(
      new Option("--folds <number>", "stratified folds for cross-validation (default: 5)")
        .argParser(wholeNumberFrom(2))
        .conflicts("test"),
    )
    .option("--test <files...>", "train on all the other files, and score these")
    .option(
      "--seeds <number>",
      "runs, counting up from --seed (default: 1, or 10 under the paper's protocol)",
      wholeNumberFrom(1),
    )
    .addOption(protocolOption())
    .addOption(threadsOption())
    .option("--json", "print JSON, which also lists each mistake")
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], flags: EvaluateFlags) =>
      (await import("../actions/evaluate.js")).evaluateFiles(files, flags),
    );
  addReadingOptions(addTrainingOptions(command));
}
