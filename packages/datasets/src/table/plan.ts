import { InputError, type Space } from "@trajnet/preprocess";
import type { Reading } from "../read/reading.js";
import { isMissing, listed, quoted } from "./cells.js";
import { choosesPosition, findColumns, type TableHead } from "./columns.js";
import { type Dialect, dialectNamed, dialectOfRows, FRACTIONS, PIXELS } from "./dialects.js";
import { bare, type Columns, type Role } from "./names.js";
import { isNumber } from "./numbers.js";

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

/** Decides what a table's columns mean, or throws an `InputError` that says which option would. */
export function planTable(head: TableHead, reading: Reading, format: Dialect | string = "table"): Plan {
  const known = typeof format === "string" ? undefined : format;
  const { header, sample } = head;
  const { name, options, findings } = reading;
  const dialect = known ?? (header.length > 0 ? dialectNamed(header.map(bare)) : dialectWithoutHeader(head, reading));
  const columns = findColumns(head, dialect, reading);
  const nameOf = (column: number): string => header[column] || `column ${column + 1}`;

  if (columns.date !== undefined) {
    const timeOfDay = /^\d\d?:[\d:.,]+ ?[ap]?\.?m?\.?$/i;
    const needsDate =
      columns.time !== undefined && sample.some((row) => timeOfDay.test(row[columns.time as number] ?? ""));
    const isWhole = sample.some((row) => /\d:\d/.test(row[columns.date as number] ?? ""));
    if (columns.time === undefined && (isWhole || columns.frame === undefined)) columns.time = columns.date;
    if (!needsDate) delete columns.date;
  }
  if (columns.id === undefined) checkSingleTrack(head, columns, reading);
  if (columns.left !== undefined && columns.width === undefined && columns.right === undefined) {
    throw new InputError(`${name} has a box's left and top but not its size. Give it with --columns width=…,height=….`);
  }
  if (
    columns.x !== undefined &&
    columns.width !== undefined &&
    !choosesPosition(options.columns) &&
    bare(nameOf(columns.x)) === "x" &&
    !known
  ) {
    const corner = `left=${nameOf(columns.x)},top=${nameOf(columns.y as number)}`;
    findings.note(
      "corner",
      `${name}: x and y are read as each box's centre. If they are its top left, give --columns ${corner}.`,
    );
  }
  if (columns.time !== undefined && columns.frame === undefined && options.fps !== undefined && !known) {
    const time = nameOf(columns.time);
    findings.note(
      "fps",
      `${name} has times, so --fps is not used. If ${quoted(time)} counts frames, give --columns frame=${time}.`,
    );
  }

  const names = Object.entries(columns).map(([role, column]) => [role as Role, nameOf(column)]);
  findings.found(dialect?.format ?? String(format), Object.fromEntries(names));
  const fps = columns.frame === undefined ? undefined : (options.fps ?? dialect?.fps);
  findings.fps ??= fps;
  const space = columns.longitude === undefined ? (dialect?.space ?? spaceOfBoxes(head, columns)) : undefined;
  return { header, sample, columns, width: header.length || sample[0].length, dialect, space, fps };
}

function dialectWithoutHeader({ sample }: TableHead, { options }: Reading): Dialect | undefined {
  if (choosesPosition(options.columns)) return undefined;
  return sample[0].length === 2 ? { format: "table", columns: { x: 1, y: 2 } } : dialectOfRows(sample);
}

/** Boxes come from pictures. Plain x and y could be anything. */
function spaceOfBoxes({ header, sample }: TableHead, columns: Columns): Space | undefined {
  const isCentre = columns.width !== undefined && /c/.test(bare(header[columns.x as number] ?? ""));
  if (columns.left === undefined && !isCentre) return undefined;
  const box = [columns.left ?? columns.x, columns.top ?? columns.y, columns.width ?? columns.right] as number[];
  const cells = sample.flatMap((row) => box.map((column) => row[column] ?? "")).filter(isNumber);
  // A box may reach a little beyond the picture.
  return cells.every((cell) => Math.abs(Number(cell.replace(",", "."))) < 2) ? FRACTIONS : PIXELS;
}

/** A table with no id column is one track, unless its rows show that it holds several. */
function checkSingleTrack({ header, sample }: TableHead, columns: Columns, reading: Reading): void {
  const { name, trackId, inCompany, options, facts } = reading;
  facts.singleTrack = facts.wholeTracks = true;
  if (trackId !== undefined && options.columns?.id === "") return;
  const clock = columns.frame ?? columns.time;
  const moments = clock === undefined ? [] : sample.map((row) => row[clock] ?? "").filter((cell) => !isMissing(cell));
  const hasOthers = (header.length || sample[0].length) > new Set(Object.values(columns)).size;
  const isCrowd = new Set(moments).size < 0.75 * moments.length && (columns.frame !== undefined || !inCompany);
  const mayHideId = !inCompany && (columns.label !== undefined || (hasOthers && columns.longitude === undefined));
  if (trackId !== undefined && !isCrowd && !mayHideId) return;
  const among = header.length > 0 ? ` among ${listed(header.map(quoted))}` : "";
  const otherwise =
    isCrowd || trackId === undefined
      ? "if these are untracked detections, run a tracker first"
      : 'if the file is one track, give --columns id=""';
  throw new InputError(`${name} has no track id column${among}. Name it with --columns id=…; ${otherwise}.`);
}
