import { type Command, Option } from "commander";
import { type BackendName, backendOption, NETWORK_NAMES } from "../backends/option.js";
import { wholeNumberFrom } from "../terminal/numbers.js";

/** What the options below parse to. The defaults are the library's. */
export interface TrainingFlags {
  readonly network?: string;
  readonly points?: number;
  readonly scale?: "scene" | "track";
  readonly epochs?: number;
  readonly seed?: number;
  readonly recipe?: "default" | "paper";
  readonly partial?: boolean;
  readonly backend?: BackendName;
}

/** Adds the options that `train` and `evaluate` share. */
export function addTrainingOptions(command: Command): Command {
  const options = [
    new Option("--network <name>", "the network to train (default: trajnet-d)").choices(NETWORK_NAMES),
    new Option("--points <number>", "points that each track is resampled to (default: 16)").argParser(
      wholeNumberFrom(2),
    ),
    new Option(
      "--scale <what>",
      "scene keeps position (the default); track sizes each alone, for handwriting and gestures",
    ).choices(["scene", "track"]),
    new Option("--epochs <number>", "passes over the tracks (default: chosen by their number)").argParser(
      wholeNumberFrom(1),
    ),
    new Option("--seed <number>", "the same seed gives the same result (default: 1)").argParser(wholeNumberFrom(0)),
    new Option("--recipe <name>", "paper trains as the paper does, for hundreds of epochs").choices([
      "default",
      "paper",
    ]),
    new Option("--partial", "also learn to place pieces of tracks"),
    backendOption(),
  ];
  for (const option of options) command.addOption(option.helpGroup("Training:"));
  return command;
}

/** The library's training options among a command's flags. */
export function trainOptionsOf(flags: TrainingFlags): Omit<TrainingFlags, "backend"> {
  const { network, points, scale, epochs, seed, recipe, partial } = flags;
  return { network, points, scale, epochs, seed, recipe, partial };
}

/** `--threads`, for a command that can use several cores. */
export function threadsOption(): Option {
  const help = "worker threads for the engine; the result is the same for any number (default: by the cores)";
  return new Option("--threads <number>", help).argParser(wholeNumberFrom(1));
}

/** `--protocol`, for a command that scores. */
export function protocolOption(): Option {
  const help =
    "honest scores final weights (the default); paper adds the best test score of any step, which is optimistic";
  return new Option("--protocol <name>", help).choices(["honest", "paper"]);
}
