import { InputError, type Trajectory } from "@trajnet/preprocess";
import { readTrackFiles } from "./read.js";
import type { ReadingFlags } from "./reading-options.js";

/** Reads the tracks that have a label. Where none has, it says how to supply them. */
export async function readLabelledTracks(
  files: readonly string[],
  flags: ReadingFlags,
): Promise<readonly Trajectory[]> {
  const { tracks } = await readTrackFiles(files, flags);
  const labelled = tracks.filter(({ label }) => label);
  if (labelled.length > 0 && labelled.length < tracks.length) {
    console.error(`Using only the ${labelled.length} of ${tracks.length} tracks that have a label.`);
  }
  if (labelled.length > 0) return labelled;
  const remedy = "name their column with --columns label=NAME, or give a table of id and label with --labels FILE";
  throw new InputError(`The tracks in ${nameFiles(files)} have no labels: ${remedy}.`);
}

/** "site.csv", "site.csv and 2 more" or "standard input". */
function nameFiles(files: readonly string[]): string {
  const [first = "-", ...others] = files;
  return `${first === "-" ? "standard input" : first}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}
