import { InputError, type Space } from "@trajnet/preprocess";
import type { Reading } from "../read/reading.js";
import { listed, quoted } from "../read/wording.js";
import { isMissing } from "./cells.js";
import { choice, choosesPosition, findColumns, type TableHead } from "./columns.js";
import { type Dialect, dialectNamed, dialectOfRows, FRACTIONS, PIXELS } from "./dialects.js";
import { bare, type Columns, columnsNamed, ROLES, type Role, simplified } from "./names.js";
import { isNumber, roughNumber } from "./numbers.js";

/** What a table's columns mean. */
export interface Plan extends TableHead {
  readonly columns: Columns;
  /** The number of cells in a row. */
  readonly width: number;
  readonly dialect?: Dialect;
  /** Absent for longitude and latitude, whose projection waits for the first row. */
  readonly space?: Space;
  readonly fps?: number;
}

const TIME_OF_DAY = /^\d\d?:[\d:.,]+\s?([ap]\.?m\.?)?$/i;

/** Decides what a table's columns mean, or throws an `InputError` that says which option would. */
export function planTable(head: TableHead, reading: Reading, format: Dialect | string = "table"): Plan {
  const known = typeof format === "string" ? undefined : format;
  const { header, sample } = head;
  const { name, options, findings } = reading;
  const dialect = known ?? (header.length > 0 ? dialectNamed(header.map(bare)) : dialectWithoutHeader(head, reading));
  const columns = findColumns(head, dialect, reading);
  settleDate(columns, head);
  settleFrames(columns, head, reading);
  if (columns.id === undefined) checkSingleTrack(head, columns, reading);
  if (columns.left !== undefined && columns.width === undefined && columns.right === undefined) {
    throw new InputError(`${name} has a box's left and top but not its size. Give it with --columns width=…,height=….`);
  }

  const names: Partial<Record<Role, string>> = {};
  for (const role of ROLES)
    if (columns[role] !== undefined) names[role] = header[columns[role]] || `column ${columns[role] + 1}`;
  findings.found(dialect?.format ?? String(format), names);
  if (known === undefined) {
    noteChoices(names, reading);
    noteEmptyClock(columns, head, reading);
  }
  const fps = columns.frame === undefined ? undefined : (options.fps ?? dialect?.fps);
  findings.fps ??= fps;
  const space = columns.longitude === undefined ? (dialect?.space ?? spaceOfBoxes(head, columns)) : undefined;
  return { header, sample, columns, width: header.length || sample[0].length, dialect, space, fps };
}

/** A date column completes a time of day, or stands in for a missing time, and otherwise adds nothing. */
function settleDate(columns: Columns, { sample }: TableHead): void {
  const { date, time, frame } = columns;
  if (date === undefined) return;
  if (time !== undefined && sample.some((row) => TIME_OF_DAY.test(row[time]))) return;
  if (time === undefined && (frame === undefined || sample.some((row) => /\d:\d/.test(row[date])))) columns.time = date;
  delete columns.date;
}

/** "Time (frames)" counts frames. */
function settleFrames(columns: Columns, { header }: TableHead, { options }: Reading): void {
  const { time } = columns;
  if (time === undefined || options.columns?.time !== undefined) return;
  if (!/frames?$/.test(simplified(header[time] ?? ""))) return;
  columns.frame ??= time;
  delete columns.time;
}

/** Using a column of frames or times that starts empty might lose every row, so that is left to the user. */
function noteEmptyClock(columns: Columns, { header, sample }: TableHead, { name, options, findings }: Reading): void {
  for (const role of ["frame", "time", "date"] as const) {
    const [column] = columnsNamed(role, header.map(bare));
    if (column === undefined || role in columns || role in (options.columns ?? {})) continue;
    if (sample.some((row) => !isMissing(row[column] ?? ""))) continue;
    const remedy = `To use it, and skip the rows that lack it, give --columns ${choice(role, column, header)}.`;
    const problem = `column ${quoted(header[column])} is empty in the first rows, so it is not used`;
    findings.note(`empty ${role}`, `${name}: ${problem}. ${remedy}`);
  }
}

function noteChoices({ x, y, width, time, frame }: Partial<Record<Role, string>>, reading: Reading): void {
  const { name, options, findings } = reading;
  if (x !== undefined && bare(x) === "x" && width !== undefined && !choosesPosition(options.columns)) {
    const remedy = `If they are its top left, give --columns left=${x},top=${y}.`;
    findings.note("corner", `${name}: x and y are read as each box's centre. ${remedy}`);
  }
  if (time !== undefined && frame === undefined && options.fps !== undefined) {
    const remedy = `If ${quoted(time)} counts frames, give --columns frame=${time}.`;
    findings.note("fps", `${name} has times, so --fps is not used. ${remedy}`);
  }
}

function dialectWithoutHeader({ sample }: TableHead, { options }: Reading): Dialect | undefined {
  if (choosesPosition(options.columns)) return undefined;
  return sample[0].length === 2 ? { format: "table", columns: { x: 1, y: 2 } } : dialectOfRows(sample);
}

/** Boxes come from pictures. Plain x and y could be anything. */
function spaceOfBoxes({ header, sample }: TableHead, columns: Columns): Space | undefined {
  const isCentre = columns.width !== undefined && /cent|^c|c$/.test(bare(header[columns.x as number] ?? ""));
  if (columns.left === undefined && !isCentre) return undefined;
  const box = [columns.left ?? columns.x, columns.top ?? columns.y, columns.width ?? columns.right] as number[];
  const cells = sample.flatMap((row) => box.map((column) => row[column] ?? "")).filter(isNumber);
  // A box may reach a little beyond the picture.
  return cells.every((cell) => Math.abs(roughNumber(cell)) < 2) ? FRACTIONS : PIXELS;
}

/** A table with no id column is one track, unless its rows show that it may hold several. */
function checkSingleTrack({ header, sample }: TableHead, columns: Columns, reading: Reading): void {
  const { name, trackId, inCompany, options, findings, facts } = reading;
  facts.singleTrack = facts.wholeTracks = true;
  if (trackId !== undefined && options.columns?.id === "") return;
  const cellsOf = (column: number): string[] =>
    sample.map((row) => row[column] ?? "").filter((cell) => !isMissing(cell));
  const repeats = (cells: readonly string[]): boolean => new Set(cells).size < 0.75 * cells.length;
  // A GPS unit may log several times within a second, but one object is never twice in a frame.
  const clock = columns.frame ?? (inCompany ? undefined : columns.time);
  const isCrowd = clock !== undefined && repeats(cellsOf(clock));
  const measured = Object.entries(columns).flatMap(([role, column]) => (role === "label" ? [] : column));
  const looksLikeId = (cells: readonly string[]): boolean =>
    repeats(cells) && new Set(cells).size > 1 && !cells.some((cell) => /\d[.,]\d*[1-9]/.test(cell));
  const hidesId =
    !inCompany && sample[0].some((_, column) => !measured.includes(column) && looksLikeId(cellsOf(column)));

  const problem = `${name} has no track id column${header.length > 0 ? ` among ${listed(header.map(quoted))}` : ""}`;
  if (isCrowd || trackId === undefined) {
    throw new InputError(
      `${problem}. Name it with --columns id=…; if these are untracked detections, run a tracker first.`,
    );
  }
  if (hidesId)
    throw new InputError(`${problem}. Name it with --columns id=…; if the file is one track, give --columns id=.`);
  if (!inCompany) findings.note("single", `${problem}, so it is read as one track.`);
}
