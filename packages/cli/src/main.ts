import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addCount } from "./commands/count.js";
import { reportFailure } from "./terminal/failure.js";

const program = new Command("trajnet")
  .description("Classify trajectories, and count turning movements from a tracker's output.")
  .version(manifest.version)
  .exitOverride();

// A command's file only declares its arguments, and imports its action when it runs, so that start-up stays quick.
const commands: ((program: Command) => void)[] = [addCount];
for (const add of commands) add(program);

await program.parseAsync().catch(reportFailure);
