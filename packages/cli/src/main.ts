import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addClassify } from "./commands/classify.js";
import { addCluster } from "./commands/cluster.js";
import { addCount } from "./commands/count.js";
import { addEvaluate } from "./commands/evaluate.js";
import { addExport } from "./commands/export.js";
import { addInspect } from "./commands/inspect.js";
import { addPaper } from "./commands/paper.js";
import { addSimulate } from "./commands/simulate.js";
import { addTrain } from "./commands/train.js";
import { addWatch } from "./commands/watch.js";
import { reportFailure } from "./terminal/failure.js";

const program = new Command("trajnet")
  .description("Classify trajectories, and count turning movements from a tracker's output.")
  .version(manifest.version)
  .exitOverride();

// A command's file only declares its arguments, and imports its action when it runs, so that start-up stays quick.
const commands: ((program: Command) => void)[] = [
  addInspect,
  addSimulate,
  addTrain,
  addClassify,
  addEvaluate,
  addPaper,
  addCluster,
  addCount,
  addWatch,
  addExport,
];
for (const add of commands) add(program);

program.parseAsync().catch(reportFailure);
