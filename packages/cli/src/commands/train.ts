import type { Command } from "commander";
import { addReadingOptions, type ReadingFlags } from "../files/reading-options.js";
import { addTrainingOptions, type TrainingFlags } from "./training-options.js";

export interface TrainFlags extends TrainingFlags, ReadingFlags {
  readonly output: string;
}

const EXAMPLES = `
Examples:
  trajnet train labelled.csv -o site.model
  trajnet train tracks.csv --labels labels.csv --network trajnet-a -o site.model`;

export function addTrain(program: Command): void {
  const command = program
    .command("train")
    .description("learn a model from labelled tracks")
    .argument("[files...]", "files or folders of labelled tracks (default: standard input)")
    .requiredOption("-o, --output <model>", "the model file to write")
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], flags: TrainFlags) => (await import("../actions/train.js")).train(files, flags));
  addReadingOptions(addTrainingOptions(command));
}
