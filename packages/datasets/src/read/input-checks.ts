import { type Detections, describeSpace, InputError } from "@trajnet/preprocess";
import { NO_ID, type ReadReport } from "./findings.js";
import type { Input } from "./inputs.js";

/** Refuses a batch that cannot be used together with the first, and returns the one to compare the next with. */
export function checkSameSpace(batch: Detections, first = batch): Detections {
  const [here, there] = [describeSpace(batch.space), describeSpace(first.space)];
  // Plain x and y may be anything but our own projection.
  const isOpen =
    [batch, first].some(({ space }) => !space) && [batch, first].every(({ space }) => space?.kind !== "geographic");
  if (here !== there && !isOpen) {
    throw new InputError(
      `${batch.source} is in ${here}, but ${first.source} is in ${there}, so they cannot be read together.`,
    );
  }
  return first.space || !batch.space ? first : batch;
}

/** The error for input of which no row was kept. */
export function nothingRead(inputs: readonly Input[], { skipped }: ReadReport): InputError {
  const subject = inputs.length === 1 ? `${inputs[0].name} has` : "The files have";
  if (skipped.length === 0) return new InputError(`${subject} no rows of tracks.`);
  const { reason, count, first } = skipped.reduce((most, other) => (other.count > most.count ? other : most));
  if (reason === NO_ID)
    return new InputError(`${subject} only untracked detections, with no track ids: run a tracker first.`);
  return new InputError(`${subject} no usable rows: ${count} with ${reason} (first: ${first}).`);
}
