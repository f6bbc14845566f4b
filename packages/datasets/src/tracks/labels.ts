import { InputError, type Trajectory } from "@trajnet/preprocess";
import { readWholeText } from "../read/file.js";
import type { Findings } from "../read/findings.js";
import type { ReadOptions, TrackFile } from "../read/options.js";
import { quoted } from "../read/wording.js";
import { CellProblem, filledRows } from "../table/cells.js";
import { SEPARATORS } from "../table/layout.js";
import { bare, columnsNamed } from "../table/names.js";
import { readLabel, readWord } from "../table/words.js";

const OTHER_LABEL_NAMES = ["cluster", "movement", "class"];

/** Each id's labels, one for each of its rows. */
export type Labels = Map<string, string[]>;

/** Reads a table of id and label. With no header, those are its two columns. */
export async function readLabels(file: TrackFile, options: ReadOptions): Promise<Labels> {
  const text = await readWholeText(file, options);
  const labels: Labels = new Map();
  for (const [id, label = ""] of idsAndLabels(text, file.name)) {
    try {
      const known = labels.get(readWord(id));
      if (known) known.push(readLabel(label));
      else labels.set(readWord(id), [readLabel(label)]);
    } catch (error) {
      if (!(error instanceof CellProblem)) throw error;
      throw new InputError(`${file.name} holds ${quoted(`${id},${label}`)}, ${error.message}.`);
    }
  }
  return labels;
}

function idsAndLabels(text: string, name: string): string[][] {
  const tables = SEPARATORS.filter((mark) => text.includes(mark)).map((mark) =>
    Array.from(filledRows(text, 0, mark), ({ cells }) => cells),
  );
  for (const rows of tables) {
    for (const [row, cells] of rows.slice(0, 100).entries()) {
      const names = cells.map(bare);
      const [id] = columnsNamed("id", names);
      const label = [...columnsNamed("label", names), ...OTHER_LABEL_NAMES.map((other) => names.indexOf(other))].find(
        (column) => column >= 0,
      );
      if (id !== undefined && label !== undefined)
        return rows.slice(row + 1).map((values) => [values[id] ?? "", values[label]]);
    }
  }
  const pairs = tables.find((rows) => rows.length > 0 && rows.every((cells) => cells.length === 2));
  if (pairs === undefined) throw new InputError(`${name} needs the columns "id" and "label".`);
  return pairs;
}

/** Gives tracks their labels from a file. Tracks that share an id take its rows in order, as `classify` writes them. */
export function applyLabels(
  tracks: readonly Trajectory[],
  labels: Labels,
  name: string,
  findings: Findings,
): Trajectory[] {
  // Spreadsheets and our reader turn an id such as SUMO's "3.0" into "3".
  const keyOf = (id: string): string => (labels.has(id) ? id : id.replace(/^(\d+)\.0+$/, "$1"));
  const uses = new Map<string, number>();
  for (const { id } of tracks) uses.set(keyOf(id), (uses.get(keyOf(id)) ?? 0) + 1);
  const unknown = [...labels.keys()].filter((id) => !uses.has(id));
  if (unknown.length === labels.size) {
    throw new InputError(`No id in ${name} belongs to a track, such as ${quoted(tracks[0].id)}.`);
  }
  if (unknown.length > 0)
    findings.note("unknown ids", `${name}: no track has ${unknown.length} of its ids, such as ${quoted(unknown[0])}.`);

  const taken = new Map<string, number>();
  const labelled = tracks.map((track): Trajectory => {
    const key = keyOf(track.id);
    const own = labels.get(key);
    if (own === undefined) return track;
    const [sharing, agree] = [uses.get(key) as number, own.every((label) => label === own[0])];
    if (own.length !== sharing && !(agree && own.length > sharing)) {
      const rows = own.length === 1 ? "one row" : `${own.length} rows`;
      const owners = sharing === 1 ? "one track has" : `${sharing} tracks have`;
      throw new InputError(
        `${name} has ${rows} for the id ${quoted(key)}, which ${owners}. Give one row for each track, in their order.`,
      );
    }
    if (!agree)
      findings.note("shared ids", `${name}: tracks that share an id, such as ${quoted(key)}, take its rows in order.`);
    const row = taken.get(key) ?? 0;
    taken.set(key, row + 1);
    const { label: _, ...rest } = track;
    return own[row] === "" ? rest : { ...rest, label: own[row] };
  });
  const without = labelled.filter(({ label }) => label === undefined).length;
  if (without > 0) findings.note("unlabelled", `${name} gives no label to ${without} of the ${tracks.length} tracks.`);
  return labelled;
}
