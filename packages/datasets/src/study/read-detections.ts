import { type Detections, InputError } from "@trajnet/preprocess";
import { Findings, type ReadReport } from "../read/findings.js";
import { checkSameSpace, listInputs, nothingRead } from "../read/inputs.js";
import type { ReadOptions, TrackFile } from "../read/options.js";
import { checkHeld } from "../tracks/gather.js";
import { inTimeOrder } from "./sort-rows.js";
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

/** So many rows take about 60 MB. A study with no more is kept from its survey, and is not read again. */
const KEPT_ROWS = 1_000_000;

type Files = TrackFile | Iterable<TrackFile>;

/**
 * Reads the files of one camera as batches of rows on one timeline. Files that are in time order are streamed, in flat
 * memory; any other is held while its rows are sorted. Files that overlap in time get an `InputError`.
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
        let batches = kept.get(part) ?? readAgain(part, survey);
        if (!part.span.isAscending) {
          const all: Detections[] = [];
          let rows = 0;
          for await (const batch of batches) {
            all.push(batch);
            rows += batch.id.length;
            checkHeld(rows);
          }
          batches = inTimeOrder(all);
        }
        for await (const batch of batches) {
          options.signal?.throwIfAborted();
          yield shifted(batch, part);
        }
      }
    },
  };
}

type Batches = Iterable<Detections> | AsyncIterable<Detections>;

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
      rows += batch.id.length;
      firstPart ??= part;
      // Reading a file again for each of the recordings in it would take a time that grows with their square.
      const mustKeep = input.once || part !== firstPart;
      if (mustKeep) checkHeld(rows);
      if (rows > KEPT_ROWS && !mustKeep) kept.delete(part);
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
