import { bare, columnsNamed, positionsNamed } from "../table/names.js";
import type { MatValue } from "./values.js";

/** One track's columns, which are equally long. */
export interface MatTrack {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly t?: Float64Array;
  readonly id?: string;
  readonly label?: string;
}

type Numbers = Extract<MatValue, { kind: "numbers" }>;

const NO_POINTS: MatTrack = { x: new Float64Array(), y: new Float64Array() };
const LABEL_NAMES = /label|class|truth|^gt|target|categor|^y(train|test)?$/;

export const isLabelName = (name: string): boolean => LABEL_NAMES.test(bare(name));
const isNumbers = (value: MatValue | undefined): value is Numbers => value?.kind === "numbers" && !value.imaginary;
const isVector = ({ shape }: MatValue): boolean => shape.filter((size) => size > 1).length <= 1;

function strided(values: Float64Array, start: number, step: number, length: number): Float64Array {
  const picked = new Float64Array(length);
  for (let i = 0; i < length; i++) picked[i] = values[start + i * step];
  return picked;
}

/** Matrices of T×2 or 2×T as tracks. All decide together, since a 2×2 matrix could be either. */
function fromMatrices(matrices: readonly (MatValue | undefined)[]): MatTrack[] | undefined {
  if (!matrices.every(isNumbers)) return undefined;
  const filled = matrices.filter(({ values }) => values.length > 0);
  const axis = [1, 0].find((side) => filled.every(({ shape }) => shape.length === 2 && shape[side] === 2));
  if (filled.length === 0 || axis === undefined) return undefined;
  return matrices.map(({ values }) => {
    const length = values.length / 2;
    if (length === 0) return NO_POINTS;
    return axis === 1
      ? { x: values.slice(0, length), y: values.slice(length) }
      : { x: strided(values, 0, 2, length), y: strided(values, 1, 2, length) };
  });
}

/** An N×T×2 array, or N×2×T, or the 2×T×N and T×2×N that stacking matrices in MATLAB gives. */
function fromArray({ shape, values }: Numbers, labelCounts: readonly number[]): MatTrack[] | undefined {
  const pair = shape.length === 3 ? shape.lastIndexOf(2) : -1;
  if (pair < 0) return undefined;
  const others = [0, 1, 2].filter((axis) => axis !== pair);
  const usual = pair === 2 ? others : others.toReversed();
  const fitsLabels = (axis: number): boolean => labelCounts.includes(shape[axis]);
  const [track, point] = fitsLabels(usual[1]) && !fitsLabels(usual[0]) ? usual.toReversed() : usual;
  const steps = [1, shape[0], shape[0] * shape[1]];
  if (values.length === 0) return undefined;
  return Array.from({ length: shape[track] }, (_, i) => ({
    x: strided(values, i * steps[track], steps[point], shape[point]),
    y: strided(values, i * steps[track] + steps[pair], steps[point], shape[point]),
  }));
}

/** Structs with vectors for x and y, or with one matrix of both, and perhaps times, an id and a label. */
function fromStructs(structs: readonly ReadonlyMap<string, MatValue>[]): MatTrack[] | undefined {
  const fields = [...(structs[0]?.keys() ?? [])];
  const names = fields.map(bare);
  const column = (field: number | undefined): (MatValue | undefined)[] =>
    structs.map((struct) => struct.get(fields[field ?? -1]));
  const pairs = positionsNamed(names).flatMap(({ x, y }) => {
    const [xs, ys] = [column(x), column(y)];
    if (!xs.every(isNumbers) || !ys.every(isNumbers)) return [];
    if (!xs.every((own, i) => isVector(own) && own.values.length === ys[i].values.length)) return [];
    return [xs.map(({ values }, i): MatTrack => ({ x: values, y: ys[i].values }))];
  });
  const found =
    pairs.length > 0
      ? pairs
      : fields.flatMap((_, field) => [fromMatrices(column(field)) ?? []]).filter((tracks) => tracks.length > 0);
  if (found.length !== 1) return undefined;
  const times = column(columnsNamed("time", names)[0]);
  const ids = column(columnsNamed("id", names)[0]).map((id) => wordsOf(id)?.[0]);
  const hasIds = new Set(ids).size === ids.length;
  const labels = column([...columnsNamed("label", names), fields.findIndex(isLabelName)][0]);
  return found[0].map((track, i) => {
    const time = times[i];
    const t = isNumbers(time) && time.values.length === track.x.length ? time.values : undefined;
    return { ...track, t, id: hasIds ? ids[i] : undefined, label: wordsOf(labels[i])?.[0] };
  });
}

/** The tracks in a variable, if it has a layout of tracks. `labelCounts` are the lengths of the file's label vectors. */
export function tracksOf(value: MatValue, labelCounts: readonly number[]): MatTrack[] | undefined {
  if (isNumbers(value)) return fromArray(value, labelCounts);
  if (value.kind === "structs") return fromStructs(value.structs);
  if (value.kind !== "cells") return undefined;
  const structs = value.cells.flatMap((cell) =>
    cell.kind === "structs" && cell.structs.length === 1 ? cell.structs : [],
  );
  return structs.length === value.cells.length ? fromStructs(structs) : fromMatrices(value.cells);
}

/** A vector of numbers, a list of strings or cells of either, as text. */
export function wordsOf(value: MatValue | undefined): string[] | undefined {
  if (value?.kind === "text") return value.rows.map((row) => row.trim());
  if (value === undefined || !isVector(value)) return undefined;
  if (isNumbers(value)) return Array.from(value.values, (number) => (Number.isNaN(number) ? "" : String(number)));
  if (value.kind !== "cells") return undefined;
  const words = value.cells.map(wordsOf);
  return words.every((word) => word !== undefined && word.length <= 1)
    ? words.map((word) => word?.[0] ?? "")
    : undefined;
}

/** One row or column of a matrix, as a vector. */
export function sliceOf(value: MatValue | undefined, axis: "row" | "column", index: number): MatValue | undefined {
  if (!isNumbers(value) || value.shape.length !== 2) return undefined;
  const [rows, columns] = value.shape;
  if (index >= (axis === "row" ? rows : columns)) return undefined;
  const values =
    axis === "row" ? strided(value.values, index, rows, columns) : strided(value.values, index * rows, 1, rows);
  return { kind: "numbers", shape: [values.length, 1], values };
}
