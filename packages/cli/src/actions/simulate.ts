import { detectionsToCsv, simulateDetections, simulateTracks, toCsv, tracksToCsv } from "@trajnet/datasets";
import { checkOutput, print, writeOutput } from "../files/output.js";

interface SimulateFlags {
  readonly out?: string;
  readonly tracks?: number;
  readonly minutes?: number;
  readonly fps?: number;
  readonly vehiclesPerHour?: number;
  readonly truth?: string;
  readonly seed: number;
}

export async function simulate({
  out,
  tracks,
  minutes,
  fps,
  vehiclesPerHour,
  truth,
  seed,
}: SimulateFlags): Promise<void> {
  for (const path of [out, truth]) if (path !== undefined) await checkOutput(path);
  const write = (csv: Iterable<string>): Promise<void> => (out === undefined ? print(csv) : writeOutput(out, csv));
  if ([minutes, fps, vehiclesPerHour, truth].every((flag) => flag === undefined)) {
    return write(tracksToCsv(simulateTracks({ tracks, seed })));
  }

  const simulation = simulateDetections({ seconds: minutes && 60 * minutes, fps, vehiclesPerHour, seed });
  await write(detectionsToCsv(simulation.batches));
  if (truth !== undefined) {
    const rows = simulation.truth.map((one) => [
      one.vehicle,
      one.movement,
      one.class,
      one.time,
      one.anomaly,
      one.trackIds.join(" "),
    ]);
    await writeOutput(truth, toCsv([["vehicle", "movement", "class", "time", "anomaly", "track_ids"], ...rows]));
  }
  console.error(`Count these rows with --fps ${fps ?? 10} --north ${simulation.north}.`);
}
