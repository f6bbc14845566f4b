import type { Detections } from "@trajnet/preprocess";
import { readWholeText } from "../read/file.js";
import type { TrackFile } from "../read/options.js";
import type { Reading } from "../read/reading.js";
import { FRACTIONS } from "../table/dialects.js";
import { planTable } from "../table/plan.js";
import { Rows } from "../table/rows.js";

/** The file that `save_txt` wrote for one frame. */
export interface FrameFile extends TrackFile {
  readonly frame: number;
}

const HEADER = ["frame", "class", "x", "y", "width", "height", "confidence", "id"];
const BATCH_ROWS = 4096;

async function linesOf(file: TrackFile): Promise<string[][]> {
  const text = await readWholeText(file, {});
  return text.split(/\r\n?|\n/).map((line) => line.match(/\S+/g) ?? []);
}

/** Whether the first rows of files named NAME_FRAME.txt are a class and a box scaled from 0 to 1. */
export async function isUltralytics(files: readonly TrackFile[]): Promise<boolean> {
  for (const file of files) {
    if (file.once || (file.size ?? 0) > 2 ** 20) return false;
    const rows = (await linesOf(file)).filter((cells) => cells.length > 0);
    const isBox = (cells: string[]): boolean =>
      cells.length >= 5 &&
      cells.length <= 7 &&
      /^\d+$/.test(cells[0]) &&
      cells.slice(1, 5).every((cell) => Math.abs(Number(cell) - 0.5) < 0.6);
    if (rows.length > 0) return rows.every(isBox);
  }
  return false;
}

/** Reads the frames of one video. A row is a class and a box, then a confidence, an id, both or neither. */
export async function* readUltralytics(files: readonly FrameFile[], reading: Reading): AsyncGenerator<Detections> {
  // Messages name the frame's own file.
  const current = { ...reading };
  const dialect = { format: "Ultralytics", columns: { x: "x", y: "y" }, space: FRACTIONS };
  const rows = new Rows(planTable({ header: HEADER, sample: [HEADER.map(() => "0.5")] }, current, dialect), current);
  let hasConfidence = false;
  for (const file of files.toSorted((a, b) => a.frame - b.frame)) {
    const lines = await linesOf(file);
    hasConfidence ||= lines.some((cells) => cells.length === 7 || cells[5]?.includes("."));
    current.name = file.name;
    lines.forEach((cells, line) => {
      const [confidence = "", id = ""] = hasConfidence ? cells.slice(5) : ["", cells[5]];
      if (cells.length >= 5 && cells.length <= 7)
        rows.add([file.frame, ...cells.slice(0, 5), confidence, id], line + 1);
      else if (cells.length > 0) rows.skip(cells.length < 5 ? "too few cells" : "too many cells", line + 1);
    });
    if (rows.count >= BATCH_ROWS) yield* rows.take();
  }
  yield* rows.take();
}
