import { InputError } from "@trajnet/preprocess";
import type { Reading } from "../read/reading.js";
import { listed, quoted } from "../read/wording.js";
import { isMissing } from "./cells.js";
import type { Dialect } from "./dialects.js";
import {
  bare,
  type Columns,
  columnsNamed,
  positionsNamed,
  ROLES,
  type Role,
  simplified,
  USUAL_NAMES,
} from "./names.js";

/** A table's header, empty if it has none, and its first rows. */
export interface TableHead {
  readonly header: readonly string[];
  readonly sample: readonly (readonly string[])[];
}

const POSITIONS: readonly (readonly [Role, Role])[] = [
  ["x", "y"],
  ["longitude", "latitude"],
  ["left", "top"],
];
const OFF = -1;

export const choosesPosition = (columns: object = {}): boolean => POSITIONS.flat().some((role) => role in columns);

/** Gives each role its column: by the user's choice, else by the format's rules, else by its usual names. */
export function findColumns(head: TableHead, dialect: Dialect | undefined, reading: Reading): Columns {
  const columns = chosenColumns(head, reading);
  const userChosePosition = choosesPosition(columns);
  for (const [role, column] of Object.entries(dialect?.columns ?? {}) as [Role, string | number][]) {
    if (userChosePosition && choosesPosition({ [role]: column })) continue;
    const position =
      typeof column === "number" ? column - 1 : column === "" ? OFF : head.header.map(bare).indexOf(column);
    if (position === OFF || !Object.values(columns).includes(position)) columns[role] ??= position;
  }
  const free = (): string[] =>
    head.header.map((name, column) => (Object.values(columns).includes(column) ? "" : bare(name)));
  findPosition(columns, head, reading);
  columns.id ??= findId(free(), head, reading);
  // A feed's first row is too little to show that a column is empty.
  const hasValues = (column: number): boolean =>
    reading.onSkip !== undefined || head.sample.some((row) => !isMissing(row[column] ?? ""));
  for (const role of ["frame", "time", "date"] as const) columns[role] ??= columnsNamed(role, free()).find(hasValues);
  for (const role of ["label", "class", "confidence", "recording"] as const)
    columns[role] ??= columnsNamed(role, free())[0];
  findSize(columns, free());
  for (const role of ROLES) if (columns[role] === undefined || columns[role] === OFF) delete columns[role];
  return columns;
}

function chosenColumns({ header, sample }: TableHead, { name, options }: Reading): Columns {
  const columns: Columns = {};
  const width = header.length || sample[0].length;
  for (const [key, choice] of Object.entries(options.columns ?? {})) {
    const role = ROLES.find((known) => known === key);
    if (role === undefined)
      throw new InputError(`--columns has no key ${quoted(key)}. Its keys are ${listed(ROLES, Infinity)}.`);
    const position = choice === "" ? OFF : columnCalled(choice, header);
    if (choice !== "" && !(position >= 0 && position < width)) {
      const has = header.length > 0 ? `Its columns are ${listed(header.map(quoted))}` : "It has no header";
      throw new InputError(
        `${name} has no column ${quoted(String(choice))} for ${key}. ${has}, at positions 1 to ${width}.`,
      );
    }
    columns[role] = position;
  }
  return columns;
}

/** The position from 0 of the column that a user means, or a negative number. */
export function columnCalled(choice: string | number, header: readonly string[]): number {
  if (typeof choice === "number") return Number.isInteger(choice) ? choice - 1 : -1;
  if (/^\d+$/.test(choice)) return Number(choice) - 1;
  const matches = [(name: string) => name, simplified, bare].map((form) =>
    form(choice) === "" ? -1 : header.map(form).indexOf(form(choice)),
  );
  return matches.find((column) => column >= 0) ?? -1;
}

function findPosition(columns: Columns, { header, sample }: TableHead, { name }: Reading): void {
  const names = header.map(bare);
  if (!POSITIONS.some((pair) => pair.every((role) => role in columns))) {
    const chosen = POSITIONS.flat().flatMap((role) => columns[role] ?? []);
    const fitting = positionsNamed(names).filter((position) =>
      chosen.every((column) => Object.values(position).includes(column)),
    );
    const filled = fitting.filter((position) =>
      sample.some((row) => !isMissing(row[Object.values(position)[0]] ?? "")),
    );
    const found = filled.length > 0 ? filled : fitting;
    const pair = POSITIONS.find((roles) => roles.some((role) => role in columns));
    if (found.length === 1 && pair) [columns[pair[0]], columns[pair[1]]] = Object.values(found[0]);
    else if (found.length === 1) Object.assign(columns, found[0]);
    else if (found.length > 1) throw severalPositions(found, header, name);
    else if (!(pair && completePair(columns, pair, names))) throw noPosition(header, sample, name);
  }
  // Degrees are never plain x and y, whichever key the user gave them.
  const isNamed = (role: "longitude" | "latitude", column = OFF): boolean =>
    USUAL_NAMES[role][0].test(names[column] ?? "");
  const [longitude, latitude] = isNamed("latitude", columns.x) ? [columns.y, columns.x] : [columns.x, columns.y];
  if (isNamed("longitude", longitude) && isNamed("latitude", latitude)) {
    Object.assign(columns, { longitude, latitude, x: OFF, y: OFF });
  }
}

/** With `x=east` alone, finds the column "y". */
function completePair(columns: Columns, pair: readonly [Role, Role], names: readonly string[]): boolean {
  const role = pair.find((one) => !(one in columns)) as Role;
  columns[role] = role === "x" || role === "y" ? names.indexOf(role) : (columnsNamed(role, names)[0] ?? OFF);
  return columns[role] !== OFF;
}

/** What to write after --columns to give a role this column. */
export function choice(role: string, column: number, header: readonly string[]): string {
  const isPlain =
    /^[a-z_][\w.-]*$/i.test(header[column]) && header.indexOf(header[column]) === header.lastIndexOf(header[column]);
  return `${role}=${isPlain ? header[column] : column + 1}`;
}

function severalPositions(found: readonly Columns[], header: readonly string[], name: string): InputError {
  const pairs = found.map((position) =>
    Object.values(position)
      .map((column) => quoted(header[column]))
      .join("/"),
  );
  const example = Object.entries(found[0]).map(([role, column]) => choice(role, column, header));
  return new InputError(
    `${name} has ${found.length} sets of coordinates: ${listed(pairs)}. Choose one with --columns ${example.join(",")}.`,
  );
}

function noPosition(header: readonly string[], sample: TableHead["sample"], name: string): InputError {
  return new InputError(
    header.length > 0
      ? `${name} has no columns for x and y among ${listed(header.map(quoted))}. Name them, and any id and label, with --columns x=NAME,y=NAME,id=NAME,label=NAME.`
      : `${name} has no header, and its ${sample[0].length} columns are not MOTChallenge's. Give them by position, as in --columns frame=1,id=2,x=3,y=4.`,
  );
}

function findId(names: readonly string[], { header, sample }: TableHead, { name }: Reading): number | undefined {
  const named = columnsNamed("id", names);
  // A bare "id" may only number the rows, beside a name of the second rank that does identify a track.
  const values = (column: number): string[] =>
    sample.map((row) => row[column] ?? "").filter((cell) => !isMissing(cell));
  const repeats = (column: number): boolean => new Set(values(column)).size < values(column).length;
  const others = columnsNamed(
    "id",
    names.map((other, column) => (named.includes(column) ? "" : other)),
  );
  const candidates = [named.filter(repeats), others.filter(repeats), named].find((some) => some.length > 0) ?? [];
  if (candidates.length < 2) return candidates[0];
  const which = listed(candidates.map((column) => quoted(header[column])));
  throw new InputError(
    `${name} has ${candidates.length === 2 ? "two" : candidates.length} columns that could identify a track: ${which}. ` +
      `Choose one with --columns ${choice("id", candidates.at(-1) as number, header)}.`,
  );
}

function findSize(columns: Columns, names: readonly string[]): void {
  const isBox = (columns.left ?? OFF) !== OFF;
  const pairs = [
    ["width", "height"],
    ["right", "bottom"],
  ] as const;
  const offered = (isBox ? pairs : pairs.slice(0, 1)).toSorted(
    (a, b) => Number(b[0] in columns) - Number(a[0] in columns),
  );
  const sizes = offered.map((pair) => pair.map((role) => columns[role] ?? columnsNamed(role, names)[0] ?? OFF));
  const best = "longitude" in columns ? -1 : sizes.findIndex((size) => !size.includes(OFF));
  for (const role of pairs.flat()) columns[role] = OFF;
  if (best >= 0) [columns[offered[best][0]], columns[offered[best][1]]] = sizes[best];
}
