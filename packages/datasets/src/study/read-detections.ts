import { type Detections, InputError } from "@trajnet/preprocess";
import { Findings, type ReadReport } from "../read/findings.js";
import { checkSameSpace, nothingRead } from "../read/input-checks.js";
import { listInputs } from "../read/inputs.js";
import { checkHeld } from "../read/limits.js";
import type { ReadOptions, TrackFile } from "../read/options.js";
import { type Batches, inTimeOrder } from "./sort-rows.js";
import { type Part, Parts, placeParts } from "./timeline.js";

/** What one pass over a study's files finds. */
export interface Survey extends ReadReport {
  /** The rows that were kept. */
  readonly rows: number;
  /** False if there is no frame or time column, so that rows come in the files' order. */
  readonly timed: boolean;
  /**
   * What each file covers, in seconds on the study's clock: from its start, where that is known, to its last row.
   * Empty without times.
   */
  readonly periods: readonly { readonly source: string; readonly start: number; readonly end: number }[];
}

/** A study's rows in time order. It can be iterated any number of times. */
export interface Study extends AsyncIterable<Detections> {
  /** Reads the files through once, and remembers the result. The first iteration calls this too. */
  survey(): Promise<Survey>;
}

/**
 * Up to so many rows, of about 70 bytes each, are kept from the survey. A table is read again at five million rows a
 * second, and the other formats ten to fifty times more slowly.
 */
const KEPT_ROWS = { table: 250_000, other: 4_000_000 };
/** A large file is sorted a stretch of time at once, but in so few passes that the work stays in step with its size. */
const SORTED = { rowsAtOnce: 1_500_000, mostPasses: 6 };

type Files = TrackFile | Iterable<TrackFile>;

/**
 * Reads the files of one camera as batches of rows on one timeline. Files that are in time order are streamed, in flat
 * memory; any other is held, a stretch at a time, while its rows are sorted. Files that overlap in time get an `InputError`.
 *
 * @example
 * for await (const { id, x, y, t } of readDetections(input.files, { fps: 25 })) console.log(id.length);
 */
export function readDetections(files: Files | (() => Promise<Files>), options: ReadOptions = {}): Study {
  let surveyed: ReturnType<typeof surveyFiles> | undefined;
  const surveyOnce = (): ReturnType<typeof surveyFiles> => {
    surveyed ??= (async () => surveyFiles(typeof files === "function" ? await files() : files, options))();
    return surveyed;
  };
  return {
    survey: async () => (await surveyOnce()).survey,
    async *[Symbol.asyncIterator]() {
      const { parts, kept, survey } = await surveyOnce();
      for (const part of parts) {
        const read = (): Batches => kept.get(part) ?? readAgain(part, survey);
        const batches = part.span.isAscending ? read() : inTimeOrder(read, kept.has(part) ? [] : cutsOf(part));
        for await (const batch of batches) {
          options.signal?.throwIfAborted();
          yield shifted(batch, part);
        }
      }
    },
  };
}

function cutsOf({ rows, span: { least, most } }: Part): number[] {
  const stretches = Math.min(Math.ceil(rows / SORTED.rowsAtOnce), SORTED.mostPasses);
  return Array.from({ length: stretches - 1 }, (_, i) => least + ((most - least) * (i + 1)) / stretches);
}

async function surveyFiles(
  files: Files,
  options: ReadOptions,
): Promise<{ parts: Part[]; kept: Map<Part, Batches>; survey: Survey }> {
  const inputs = await listInputs(files, options);
  const findings = new Findings();
  const found = new Parts();
  const kept = new Map<Part, Detections[]>();
  let first: Detections | undefined;
  let rows = 0;
  for (const input of inputs) {
    let firstPart: Part | undefined;
    for await (const batch of input.read(findings)) {
      first = checkSameSpace(batch, first);
      const part = found.of(input, batch.source as string);
      part.see(batch);
      part.rows += batch.id.length;
      rows += batch.id.length;
      firstPart ??= part;
      // Reading a file again for each of the recordings in it would take a time that grows with their square.
      const mustKeep = input.once || part !== firstPart;
      if (mustKeep) checkHeld(rows);
      if (rows > KEPT_ROWS[input.facts.isTable ? "table" : "other"] && !mustKeep) kept.delete(part);
      else if (kept.has(part)) kept.get(part)?.push(batch);
      else kept.set(part, [batch]);
    }
  }
  if (first === undefined) throw nothingRead(inputs, findings.report(inputs.length));

  const parts = placeParts(found.all, options, findings, (problem, remedy) => {
    throw new InputError(`${problem}. ${remedy}`);
  });
  const periods = parts
    .filter(({ seconds }) => seconds.isSeen)
    .map(({ source, began, first: start, last, input }) => ({
      source,
      start: Math.min(began ?? start, start),
      end: Math.max(input.facts.period?.[1] ?? last, last),
    }));
  const report = findings.report(inputs.length, { space: first.space, clock: parts[0].clock });
  return { parts, kept, survey: { ...report, rows, timed: parts.every(({ span }) => span.isSeen), periods } };
}

async function* readAgain({ input, source }: Part, { space }: Survey): AsyncGenerator<Detections> {
  const findings = new Findings();
  if (space?.kind === "geographic") findings.origin = space.origin;
  for await (const batch of input.read(findings)) if (batch.source === source) yield batch;
}

function shifted(batch: Detections, { shift, clock }: Part): Detections {
  const moved = (values: Float64Array, by: number): Float64Array =>
    by === 0 ? values : values.map((value) => value + by);
  const { t, frame } = batch;
  return {
    ...batch,
    ...(t && { t: moved(t, shift.seconds), clock }),
    ...(frame && { frame: moved(frame, shift.frames) }),
  };
}
