import type { Detections, Trajectory } from "@trajnet/preprocess";
import { type CsvCell, csvCell, csvLine } from "../csv.js";

const PIECE_CHARACTERS = 2 ** 16;

/**
 * Tracks as CSV that `readTracks` reads back, in pieces: `id,x,y`, with `time` and `label` where the tracks have them.
 *
 * @example
 * await writeWholeFile("tracks.csv", tracksToCsv(simulateTracks()));
 */
export function* tracksToCsv(tracks: readonly Trajectory[]): Generator<string> {
  const isTimed = tracks.every(({ t }) => t !== undefined);
  const isLabelled = tracks.some(({ label }) => label !== undefined);
  yield `id${isTimed ? ",time" : ""},x,y${isLabelled ? ",label" : ""}\n`;
  let text = "";
  for (const { id, xy, t, label } of tracks) {
    const [start, end] = [csvCell(id), isLabelled ? `,${csvCell(label)}\n` : "\n"];
    for (let i = 0; 2 * i < xy.length; i++)
      text += `${start}${isTimed ? `,${t?.[i]}` : ""},${xy[2 * i]},${xy[2 * i + 1]}${end}`;
    if (text.length < PIECE_CHARACTERS) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** Takes off the error of binary fractions, which would make 10.3 - 2.1 sixteen digits long. */
const tidy = (value: number): number => Math.round(value * 1e9) / 1e9;

/**
 * Detections as a tracker's CSV, in one piece for each batch. The first batch decides the columns: the frame or else
 * the time, the id, a box or else a point, and the confidence and class.
 *
 * @example
 * await writeWholeFile("detections.csv", detectionsToCsv(simulateDetections().batches));
 */
export function* detectionsToCsv(batches: Iterable<Detections>): Generator<string> {
  let header: string[] | undefined;
  for (const batch of batches) {
    const { x, y, width, height, frame } = batch;
    const corner = (centres: Float64Array, sizes: Float64Array): Float64Array =>
      centres.map((centre, i) => tidy(centre - sizes[i] / 2));
    const position = width && height ? { left: corner(x, width), top: corner(y, height), width, height } : { x, y };
    const columns: Record<string, ArrayLike<CsvCell> | undefined> = {
      ...(frame ? { frame } : { time: batch.t }),
      id: batch.id,
      ...position,
      confidence: batch.confidence,
      class: batch.class,
    };
    if (header === undefined) {
      header = Object.keys(columns).filter((name) => columns[name] !== undefined);
      yield csvLine(header);
    }
    const values = header.map((name) => columns[name] ?? []);
    yield batch.id.map((_, row) => csvLine(values.map((column) => column[row]))).join("");
  }
}
