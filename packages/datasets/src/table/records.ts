import { type Detections, isInputError } from "@trajnet/preprocess";
import { type Reading, refuse } from "../read/reading.js";
import type { Dialect } from "./dialects.js";
import { planTable } from "./plan.js";
import { type Cell, Rows } from "./rows.js";

/** A row as an object, whose keys are its columns' names. */
export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const SAMPLE_RECORDS = 1000;
/** More keys than this are data, not the names of columns. */
const MOST_KEYS = 1000;

function toCell(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.trim();
  return value === undefined || value === null ? "" : typeof value === "object" ? "[…]" : String(value);
}

/** Reads objects as the rows of a table, for every format that names each value. */
export class Records {
  private rows?: Rows;
  private readonly keys = new Set<string>();
  private waiting: [Fields, number][] = [];
  /** The records that the plan was made from. */
  private sample: Fields[] = [];
  private done: Detections[] = [];
  private isTimed?: boolean;
  private used: number[] = [];
  private readonly cells: Cell[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly format: Dialect | string,
    private readonly unit = "line",
  ) {}

  add(record: Fields, place: number): void {
    // Programs leave out a key that has no value, so a column may first show itself late.
    for (const key in record) {
      if (this.keys.has(key) || this.keys.size >= MOST_KEYS) continue;
      this.keys.add(key);
      this.setAside();
    }
    if (this.rows === undefined) {
      if (this.waiting.push([record, place]) === SAMPLE_RECORDS) this.plan();
      return;
    }
    const { header } = this.rows.plan;
    for (const column of this.used) this.cells[column] = toCell(record[header[column]]);
    this.rows.add(this.cells, place);
  }

  /** The rows so far. The first ones are held back as a sample, unless they are wanted `now`. */
  take(now: boolean): Detections[] {
    if (now && this.waiting.length > 0) this.plan();
    const batches = [...this.done, ...(this.rows?.take() ?? [])];
    this.done = [];
    return batches;
  }

  /** Says whether the next track has times. One file may hold tracks of both kinds, and each kind needs its own plan. */
  expectTimes(isTimed: boolean): void {
    if (isTimed === this.isTimed) return;
    if (this.waiting.length > 0) this.plan();
    this.setAside();
    [this.isTimed, this.sample] = [isTimed, []];
  }

  private setAside(): void {
    this.done = this.done.concat(this.rows?.take() ?? []);
    this.rows = undefined;
  }

  private plan(): void {
    const { waiting, reading } = this;
    this.waiting = [];
    const header = [...this.keys];
    const known = [...this.sample.slice(0, SAMPLE_RECORDS), ...waiting.map(([record]) => record)];
    const sample = known.map((record) => header.map((key) => String(toCell(record[key]))));
    try {
      this.rows = new Rows(planTable({ header, sample }, reading, this.format), reading, ",", this.unit);
    } catch (error) {
      if (!isInputError(error) || reading.onSkip === undefined) throw error;
      // On a feed these may be a greeting or a heartbeat, with real rows to follow.
      this.keys.clear();
      for (const record of this.sample) for (const key in record) this.keys.add(key);
      for (const [, place] of waiting)
        refuse(reading, `${this.unit} ${place}`, error.message.replace(reading.name, "it").slice(0, -1));
      return;
    }
    this.sample = known;
    this.used = Object.values(this.rows.plan.columns);
    for (const [record, place] of waiting) this.add(record, place);
  }
}
