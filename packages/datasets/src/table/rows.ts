import { type Detections, isOnEarth } from "@trajnet/preprocess";
import { NO_ID } from "../read/findings.js";
import { type Reading, refuse } from "../read/reading.js";
import { quoted } from "../read/wording.js";
import {
  CLASS,
  CONFIDENCE,
  FRAME,
  HEIGHT,
  ID,
  LABEL,
  NUMBER_SLOTS,
  RECORDING,
  TIME,
  toBatch,
  WIDTH,
  X,
  Y,
} from "./batch.js";
import { CellProblem, isMissing } from "./cells.js";
import { type Role, simplified } from "./names.js";
import { decimalMarks, isNumber, NumberColumn } from "./numbers.js";
import type { Plan } from "./plan.js";
import { type TimeColumn, timeColumn } from "./times.js";
import { detached, idReader, readLabel, readWord } from "./words.js";

/** A cell as text, or as the number that a JSON file held. */
export type Cell = string | number;

export interface NumberField {
  readonly column: number;
  readonly slot: number;
  readonly reader: NumberColumn;
}

export interface WordField {
  readonly column: number;
  readonly slot: number;
  readonly read: (cell: string) => string;
}

const NUMBER_ROLES: Partial<Record<Role, number>> = {
  x: X,
  longitude: X,
  left: X,
  y: Y,
  latitude: Y,
  top: Y,
  width: WIDTH,
  right: WIDTH,
  height: HEIGHT,
  bottom: HEIGHT,
  time: TIME,
  frame: FRAME,
  confidence: CONFIDENCE,
};
const WORD_ROLES: Partial<Record<Role, number>> = { id: ID, class: CLASS, label: LABEL, recording: RECORDING };

/** Collects the rows of any format, by one set of rules for what is read, skipped or refused. */
export class Rows {
  count = 0;
  /** The row being read goes at `count`, and stays only if it is kept. */
  numbers = new Float64Array(64 * NUMBER_SLOTS);
  readonly words: string[][] = [[], [], [], []];
  readonly numberFields: readonly NumberField[];
  readonly wordFields: readonly WordField[];
  readonly time?: TimeColumn;
  private readonly singleId?: string;
  private readonly isBox: boolean;
  private readonly isGeographic: boolean;
  private readonly ignoresZero: boolean;

  /** `unit` is what the numbers given to {@link Rows.add} count, for messages. */
  constructor(
    readonly plan: Plan,
    private readonly reading: Reading,
    separator = ",",
    private readonly unit = "line",
  ) {
    const { columns, sample, header, dialect } = plan;
    const fields = (roles: Partial<Record<Role, number>>): { column: number; slot: number }[] =>
      Object.entries(columns).flatMap(([role, column]) =>
        role in roles ? [{ column, slot: roles[role as Role] as number }] : [],
      );
    const numeric = fields(NUMBER_ROLES);
    const marks = decimalMarks(
      sample,
      numeric.map(({ column }) => column),
      separator,
      reading.options,
    );
    this.numberFields = numeric.map((field, i) => ({ ...field, reader: new NumberColumn(marks[i]) }));
    this.wordFields = fields(WORD_ROLES).map(({ column, slot }) => ({
      column,
      slot,
      read: slot === ID ? idReader(plan) : slot === RECORDING ? readWord : readLabel,
    }));
    const time = this.numberFields.find(({ slot }) => slot === TIME);
    if (time) {
      const cells = sample.map((row) => row[time.column] ?? "");
      this.time = timeColumn(simplified(header[time.column] ?? ""), cells, time.reader, reading.options);
    }
    this.singleId = columns.id === undefined ? reading.trackId : undefined;
    this.isBox = columns.left !== undefined;
    this.isGeographic = columns.longitude !== undefined;
    this.ignoresZero = dialect?.ignoresZero === true;
  }

  /** Reads one row, which is at `place` in its file. */
  add(cells: readonly Cell[], place: number): void {
    let column = 0;
    try {
      for (const field of this.numberFields) {
        column = field.column;
        this.numbers[this.count * NUMBER_SLOTS + field.slot] = this.readNumber(field, cells);
      }
      for (const field of this.wordFields) {
        column = field.column;
        const cell = cells[column];
        const isCount = typeof cell === "number" && cell >= 0;
        this.words[field.slot][this.count] = isCount ? String(cell) : detached(field.read(String(cell)));
      }
    } catch (error) {
      if (!(error instanceof CellProblem)) throw error;
      const name = this.plan.header[column] ? quoted(this.plan.header[column]) : column + 1;
      this.refuse(`column ${name} holds ${quoted(String(cells[column]))}, ${error.message}`, place);
      return;
    }
    this.keep(place);
  }

  private readNumber({ column, slot, reader }: NumberField, cells: readonly Cell[]): number {
    const cell = cells[column];
    if (slot === TIME && this.time?.readText) {
      const { date } = this.plan.columns;
      if (date === undefined || isMissing(String(cell))) return this.time.readText(String(cell));
      return isMissing(String(cells[date])) ? Number.NaN : this.time.readText(`${cells[date]} ${cell}`);
    }
    if (typeof cell === "number" && Number.isFinite(cell)) return cell;
    // Nothing depends on a confidence, so one in words is no reason to stop.
    return slot === CONFIDENCE && !isNumber(String(cell)) ? Number.NaN : reader.read(String(cell));
  }

  /** Keeps the row that has just been written at `count`, unless it lacks something. */
  keep(place: number): void {
    const { numbers } = this;
    const at = this.count * NUMBER_SLOTS;
    if (this.singleId !== undefined) this.words[ID][this.count] = this.singleId;
    const size = this.isBox ? numbers[at + WIDTH] + numbers[at + HEIGHT] : 0;
    if (this.words[ID][this.count] === "") this.skip(NO_ID, place);
    else if (Number.isNaN(numbers[at + X] + numbers[at + Y] + size)) this.skip("no position", place);
    else if (Number.isNaN(numbers[at + TIME] + numbers[at + FRAME])) this.skip("no time or frame", place);
    else if (this.ignoresZero && numbers[at + CONFIDENCE] === 0) this.skip("the flag for ignoring", place);
    else if (this.isGeographic && !isOnEarth(numbers[at + X], numbers[at + Y])) {
      this.refuse(`${numbers[at + X]}, ${numbers[at + Y]} is not a longitude and a latitude`, place);
    } else if (this.isGeographic && numbers[at + X] === 0 && numbers[at + Y] === 0) {
      this.skip("a GPS position of 0, 0, which means no fix", place);
    } else if (++this.count * NUMBER_SLOTS === numbers.length) {
      this.numbers = new Float64Array(2 * numbers.length);
      this.numbers.set(numbers);
    }
  }

  skip(reason: string, place: number): void {
    const where = `${this.reading.name}, ${this.unit} ${place}`;
    this.reading.findings.skip(reason, where);
    // Trackers send unconfirmed detections all the time.
    if (reason !== NO_ID) this.reading.onSkip?.(`${where}: skipped a row with ${reason}.`);
  }

  /** Stops a file at a malformed row. A live feed goes on. */
  refuse(problem: string, place: number): void {
    refuse(this.reading, `${this.unit} ${place}`, problem);
  }

  /** Hands on the rows kept so far, in one batch for each run of a recording's rows. */
  take(): Detections[] {
    const batches: Detections[] = [];
    const recordings = this.words[RECORDING];
    for (let from = 0, to = 0; from < this.count; from = to) {
      if (recordings.length === 0) to = this.count;
      else while (to < this.count && recordings[to] === recordings[from]) to++;
      batches.push(toBatch(this, [from, to], this.plan, this.time, this.reading.findings));
    }
    this.count = 0;
    return batches;
  }
}
