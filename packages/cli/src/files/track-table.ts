import { type TrackSet, toCsv } from "@trajnet/datasets";
import { print } from "./output.js";

type Cells = readonly (string | number)[];

/** Prints CSV with a row for each track. Where ids repeat, two more columns keep the rows apart, however they are sorted. */
export function printTrackTable(
  { tracks, sources }: TrackSet,
  header: Cells,
  cellsOf: (track: number) => Cells,
): Promise<void> {
  const seen = new Map<string, number>();
  const occurrences = tracks.map(({ id }) => seen.set(id, (seen.get(id) ?? 0) + 1).get(id) as number);
  const repeats = seen.size < tracks.length;
  const rows = tracks.map(({ id }, i) => [id, ...cellsOf(i), ...(repeats ? [sources[i], occurrences[i]] : [])]);
  return print(toCsv([["id", ...header, ...(repeats ? ["source", "occurrence"] : [])], ...rows]));
}
