import type { Protocol } from "@trajnet/eval";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type BackendName, backendOption } from "../backends/option.js";
import { DATA_SETS, type DataSetName, NETWORKS, type NetworkName, PARTS, type Part, POINTS } from "../paper/names.js";
import { wholeNumberFrom } from "../terminal/numbers.js";
import { protocolOption, threadsOption } from "./training-options.js";

export interface PaperFlags {
  readonly out: string;
  readonly data?: string;
  readonly datasets?: readonly DataSetName[];
  readonly networks?: readonly NetworkName[];
  readonly points?: readonly number[];
  readonly only?: Part;
  readonly full?: boolean;
  readonly budget?: number;
  readonly epochs?: number;
  readonly allFolds?: boolean;
  readonly seed?: number;
  readonly seeds?: number;
  readonly protocol?: Protocol;
  readonly backend?: BackendName;
  readonly threads?: number;
}

const EXAMPLES = `
Writes index.html and results.json. Run it again after an interruption, and it resumes.

Examples:
  trajnet paper --out results
  trajnet paper --out results --networks trajnet-a --points 16 --full --protocol paper`;

export function addPaper(program: Command): void {
  const count = wholeNumberFrom(1);
  program
    .command("paper")
    .description("reproduce the paper's tables and figures, beside its own values")
    .requiredOption("-o, --out <folder>", "the folder for the page, the JSON and the finished runs")
    .option("--data <folder>", "a folder that holds the data sets (default: download them once)")
    .addOption(subsetOption("--datasets", DATA_SETS))
    .addOption(subsetOption("--networks", NETWORKS))
    .addOption(subsetOption("--points", POINTS))
    .addOption(new Option("--only <part>", "Figures 5 to 7, or Table 2 (default: both)").choices(PARTS))
    .option("--full", "the paper's recipe, every fold and ten runs: days for all networks")
    .addOption(
      new Option("--budget <number>", "train this many times as long as the short default")
        .argParser(count)
        .conflicts(["full", "epochs"]),
    )
    .option("--epochs <number>", "the same epochs for every network and data set", count)
    .option("--all-folds", "test every fold, where the default tests the first")
    .option("--seed <number>", "the first run's seed (default: 1)", wholeNumberFrom(0))
    .option("--seeds <number>", "runs (default: 1, or 10 with --full)", count)
    .addOption(protocolOption())
    .addOption(backendOption())
    .addOption(threadsOption())
    .addHelpText("after", EXAMPLES)
    .action(async (flags: PaperFlags) => (await import("../actions/paper.js")).paper(flags));
}

/** A comma-separated list, which comes back in the order of `choices`. */
function subsetOption(flag: string, choices: readonly (string | number)[]): Option {
  return new Option(`${flag} <list>`, `some of ${choices.join(", ")} (default: all)`).argParser((list) => {
    const names = list.split(",").map((name) => name.trim().toLowerCase());
    if (names.every((name) => choices.map(String).includes(name)))
      return choices.filter((choice) => names.includes(String(choice)));
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}, with commas between.`);
  });
}
