import { NUMBER_SLOTS, TIME } from "./batch.js";
import { CellProblem } from "./cells.js";
import { isNumber } from "./numbers.js";
import type { Rows, WordField } from "./rows.js";
import { detached } from "./words.js";

// Enums are written into the code as plain numbers, where a bundled constant is a variable to load for each character.
enum Kind {
  Unused,
  Number,
  Word,
  Date,
}
enum Code {
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Minus = 45,
  Point = 46,
  Zero = 48,
  UpperA = 65,
  UpperE = 69,
  LowerE = 101,
}
/** Exact up to 1e22, so a whole number below 2⁵³ over one of them is rounded correctly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Far more than the objects in view at once, and a power of two. */
const CACHED_WORDS = 4096;

/**
 * Reads ordinary rows straight from the text into {@link Rows}, making no string or array for them. That is ten times
 * as fast as splitting each row. It stops at any row that is at all unusual, and leaves that to `Rows.add`.
 */
export class Scanner {
  /** The number of the next line. */
  line = 1;
  private readonly kinds: Uint8Array;
  private readonly slots: Uint8Array;
  private readonly marks: Uint8Array;
  private readonly wordReaders: WordField["read"][] = [];
  /** Recent cells of each column, by their hash, and the words that they were read as. */
  private readonly cachedCells: string[][] = [];
  private readonly cachedWords: string[][] = [];
  private readonly isUsable: boolean;
  /** A word at the start of a row is then unusual, as in a row of totals. */
  private readonly startsWithNumber: boolean;

  constructor(
    private readonly rows: Rows,
    private readonly separator: number,
    private readonly cacheSize = CACHED_WORDS,
  ) {
    const { width, columns, sample } = rows.plan;
    [this.kinds, this.slots, this.marks] = [new Uint8Array(width), new Uint8Array(width), new Uint8Array(width)];
    for (const { column, slot } of rows.numberFields) {
      this.kinds[column] = slot === TIME && rows.time?.readText ? Kind.Date : Kind.Number;
      this.slots[column] = slot;
    }
    for (const { column, slot, read } of rows.wordFields) {
      [this.kinds[column], this.slots[column], this.wordReaders[column]] = [Kind.Word, slot, read];
      [this.cachedCells[column], this.cachedWords[column]] = [Array(cacheSize).fill(""), Array(cacheSize).fill("")];
    }
    const used = Object.values(columns);
    this.isUsable = new Set(used).size === used.length && columns.date === undefined;
    this.startsWithNumber = isNumber(sample[0][0]);
  }

  /** Reads rows from `start`, and returns where it stopped. The text must end with a line end. */
  scan(text: string, start: number): number {
    if (!this.isUsable) return start;
    for (const { column, reader } of this.rows.numberFields) {
      const mark = reader.mark?.charCodeAt(0) ?? 0;
      // No character matches 0 here: a NUL ends a number, and makes its row unusual.
      this.marks[column] = mark === this.separator ? 0 : mark;
    }
    let at = start;
    try {
      while (at < text.length) {
        const next = this.scanRow(text, at);
        if (next < 0) break;
        this.rows.keep(this.line++);
        at = next;
      }
    } catch (error) {
      if (!(error instanceof CellProblem)) throw error;
    }
    return at;
  }

  /** Returns where the next row starts, or -1. */
  private scanRow(text: string, start: number): number {
    const { kinds, slots, marks, separator, rows } = this;
    const { numbers, count } = rows;
    const last = kinds.length - 1;
    let at = start;
    let code = text.charCodeAt(at);
    if (code === Code.Hash || (code >= Code.UpperA && this.startsWithNumber)) return -1;
    for (let column = 0; ; column++) {
      while (code === Code.Space) code = text.charCodeAt(++at);
      const isQuoted = code === Code.Quote;
      if (isQuoted) code = text.charCodeAt(++at);
      const from = at;
      const kind = kinds[column];
      if (kind === Kind.Number) {
        const sign = code === Code.Minus ? -1 : 1;
        if (code === Code.Minus) code = text.charCodeAt(++at);
        const firstDigit = at;
        let value = 0;
        for (; (code - Code.Zero) >>> 0 < 10; code = text.charCodeAt(++at)) value = value * 10 + (code - Code.Zero);
        if (at === firstDigit) return -1;
        let decimals = 0;
        if (code === marks[column] && code !== 0) {
          code = text.charCodeAt(++at);
          for (; (code - Code.Zero) >>> 0 < 10; code = text.charCodeAt(++at), decimals++)
            value = value * 10 + (code - Code.Zero);
        }
        if (
          value <= Number.MAX_SAFE_INTEGER &&
          decimals < POWERS_OF_TEN.length &&
          code !== Code.LowerE &&
          code !== Code.UpperE
        ) {
          value = (sign * value) / POWERS_OF_TEN[decimals];
        } else {
          // Seventeen digits, or an exponent.
          while (code !== separator && code > Code.Quote) code = text.charCodeAt(++at);
          value = marks[column] === Code.Point ? Number(text.slice(from, at)) : Number.NaN;
          if (!Number.isFinite(value)) return -1;
        }
        numbers[count * NUMBER_SLOTS + slots[column]] = value;
      } else {
        const end = isQuoted ? Code.Quote : separator;
        let hash = 0;
        for (; code !== end && code !== Code.LineFeed && code !== Code.CarriageReturn; code = text.charCodeAt(++at)) {
          hash = (Math.imul(hash, 31) + code) | 0;
        }
        if (kind === Kind.Word) rows.words[slots[column]][count] = this.word(column, hash, text, from, at);
        else if (kind !== Kind.Unused)
          numbers[count * NUMBER_SLOTS + TIME] = rows.time?.readText?.(text.slice(from, at).trim()) as number;
      }
      if (isQuoted) {
        if (code !== Code.Quote) return -1;
        code = text.charCodeAt(++at);
      }
      if (column === last) break;
      if (code !== separator) return -1;
      code = text.charCodeAt(++at);
    }
    while (code === Code.Space || code === separator) code = text.charCodeAt(++at);
    if (code === Code.LineFeed) return at + 1;
    if (code !== Code.CarriageReturn) return -1;
    return at + 1 < text.length && text.charCodeAt(at + 1) === Code.LineFeed ? at + 2 : at + 1;
  }

  private word(column: number, hash: number, text: string, from: number, to: number): string {
    const entry = hash & (this.cacheSize - 1);
    const cached = this.cachedCells[column][entry];
    let matched = 0;
    if (cached.length === to - from) {
      while (from + matched < to && cached.charCodeAt(matched) === text.charCodeAt(from + matched)) matched++;
      if (from + matched === to) return this.cachedWords[column][entry];
    }
    const cell = detached(text.slice(from, to));
    const word = this.wordReaders[column](cell.trim());
    this.cachedCells[column][entry] = cell;
    this.cachedWords[column][entry] = word;
    return word;
  }
}
