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

/** A row of a table of labels. `occurrence` says, from 1, which of the tracks with its id it is for. */
interface LabelRow {
  readonly label: string;
  readonly occurrence?: number;
}

/** Each id's rows. */
export type Labels = Map<string, LabelRow[]>;

/** Reads a table of id and label. With no header, those are its two columns. */
export async function readLabels(file: TrackFile, options: ReadOptions): Promise<Labels> {
  const text = await readWholeText(file, options);
  const labels: Labels = new Map();
  for (const [id = "", label = "", occurrence] of labelCells(text, file.name, options)) {
    try {
      const rows = labels.get(readWord(id)) ?? [];
      rows.push({ label: readLabel(label), occurrence: occurrence ? Number(readWord(occurrence)) : undefined });
      labels.set(readWord(id), rows);
    } catch (error) {
      if (!(error instanceof CellProblem)) throw error;
      throw new InputError(`${file.name} holds ${quoted(`${id},${label}`)}, ${error.message}.`);
    }
  }
  return labels;
}

/** Each row's id, label and any occurrence. */
function labelCells(text: string, name: string, options: ReadOptions): (string | undefined)[][] {
  const tables = SEPARATORS.filter((mark) => text.includes(mark)).map((mark) =>
    Array.from(filledRows(text, 0, mark), ({ cells }) => cells),
  );
  for (const rows of tables) {
    for (const [row, cells] of rows.slice(0, 100).entries()) {
      const columns = labelColumns(cells.map(bare), options);
      if (columns) return rows.slice(row + 1).map((values) => columns.map((column) => values[column]));
    }
  }
  const pairs = tables.find((rows) => rows.length > 0 && rows.every((cells) => cells.length === 2));
  if (pairs === undefined) throw new InputError(`${name} needs the columns "id" and "label".`);
  return pairs;
}

/** The id may be called what it is in the tracks' file, and then the only other named column is the label. */
function labelColumns(names: readonly string[], { columns }: ReadOptions): number[] | undefined {
  const called = (name: string): number[] => (/\D/.test(name) && names.includes(name) ? [names.indexOf(name)] : []);
  const own = called(bare(String(columns?.id ?? "")));
  const [id] = [...own, ...columnsNamed("id", names)];
  const others = [...names.keys()].filter((column) => column !== id && names[column] !== "");
  const [label] = [
    ...columnsNamed("label", names),
    ...OTHER_LABEL_NAMES.flatMap(called),
    ...(own.length > 0 && others.length === 1 ? others : []),
  ];
  return id === undefined || label === undefined ? undefined : [id, label, names.indexOf("occurrence")];
}

/** A label for each of the `sharing` tracks that have one id. */
function labelsInOrder(rows: readonly LabelRow[], sharing: number, id: string, name: string): string[] {
  if (rows.every(({ occurrence }) => occurrence !== undefined)) {
    const labels = Array<string | undefined>(sharing).fill(undefined);
    for (const { label, occurrence = 0 } of rows) {
      if (!(occurrence - 1 in labels) || (labels[occurrence - 1] ?? label) !== label) {
        throw new InputError(
          `${name}: occurrence ${occurrence} of the id ${quoted(id)} is given twice, or is not from 1 to ${sharing}.`,
        );
      }
      labels[occurrence - 1] = label;
    }
    return labels.map((label) => label ?? "");
  }
  if (rows.length === sharing || (rows.length > sharing && agree(rows))) return rows.map(({ label }) => label);
  const given = rows.length === 1 ? "one row" : `${rows.length} rows`;
  const owners = sharing === 1 ? "one track has" : `${sharing} tracks have`;
  throw new InputError(
    `${name} has ${given} for the id ${quoted(id)}, which ${owners}. Give one row for each track, in their order.`,
  );
}

const agree = (rows: readonly LabelRow[]): boolean => rows.every(({ label }) => label === rows[0].label);

/** Gives tracks their labels from a file. Tracks that share an id take its rows by occurrence, or else in order. */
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

  const waiting = new Map<string, string[]>();
  for (const [id, sharing] of uses) {
    const rows = labels.get(id);
    if (rows === undefined) continue;
    waiting.set(id, labelsInOrder(rows, sharing, id, name).reverse());
    if (rows[0].occurrence === undefined && !agree(rows))
      findings.note("shared ids", `${name}: tracks that share an id, such as ${quoted(id)}, take its rows in order.`);
  }
  const labelled = tracks.map((track): Trajectory => {
    const label = waiting.get(keyOf(track.id))?.pop();
    if (label === undefined) return track;
    const { label: _, ...rest } = track;
    return label === "" ? rest : { ...rest, label };
  });
  const without = labelled.filter(({ label }) => label === undefined).length;
  if (without > 0) findings.note("unlabelled", `${name} gives no label to ${without} of the ${tracks.length} tracks.`);
  return labelled;
}
