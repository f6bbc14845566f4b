import type { Command } from "commander";
import { addReadingOptions, type ReadingFlags } from "../files/reading-options.js";

const EXAMPLES = `
Writes CSV: id, cluster (0 is the busiest path) and novelty (above 1 for a track unlike the others).
It needs no labels and no number of clusters. To rejoin broken tracks and count them, use trajnet count.

Example:
  trajnet cluster tracks.csv > paths.csv`;

export function addCluster(program: Command): void {
  const command = program
    .command("cluster")
    .description("group tracks into paths, and find the odd ones")
    .argument("[files...]", "files or folders of tracks (default: standard input)")
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], flags: ReadingFlags) =>
      (await import("../actions/cluster.js")).cluster(files, flags),
    );
  addReadingOptions(command);
}
