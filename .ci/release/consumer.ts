// A user's program that calls every package. It is compiled to ESM and to CommonJS, so it has no top-level await.
import "@tensorflow/tfjs-backend-cpu";
import { readFile, writeFile } from "node:fs/promises";
import { simulateDetections, simulateTracks, tracksToCsv } from "@trajnet/datasets";
import { readTracks } from "@trajnet/datasets/node";
import { type Classification, loadClassifier, trainClassifier } from "@trajnet/engine";
import { readModel } from "@trajnet/engine/backend";
import { createPool } from "@trajnet/engine/node";
import { toOnnx } from "@trajnet/engine/onnx";
import { accuracy } from "@trajnet/eval";
import { loadLayersClassifier } from "@trajnet/models";
import { isInputError } from "@trajnet/preprocess";
import { countTraffic, renderReport } from "@trajnet/traffic";

async function main(): Promise<void> {
  await writeFile("tracks.csv", tracksToCsv(simulateTracks({ tracks: 300, seed: 1 })));
  await writeFile(
    "walk.gpx",
    '<gpx><trk><trkseg><trkpt lat="1" lon="2"/><trkpt lat="1.1" lon="2"/></trkseg></trk></gpx>',
  );
  const { tracks } = await readTracks(["tracks.csv"]);
  await writeFile("site.model", (await trainClassifier(tracks, { epochs: 30 })).toBytes());
  const bytes = await readFile("site.model");

  const unseen = simulateTracks({ tracks: 100, seed: 2 });
  const truth = unseen.map(({ label }) => String(label));
  const score = (answers: Classification[]): number =>
    accuracy(
      truth,
      answers.map(({ label }) => label),
    );

  const { batches, north, truth: vehicles } = simulateDetections({ seconds: 900, fps: 10 });
  const count = await countTraffic(batches, { fps: 10, north });

  const results = {
    engine: score((await loadClassifier(bytes)).classifyAll(unseen)),
    worker: score((await createPool().train(tracks, { epochs: 30 })).classifyAll(unseen)),
    tfjs: score(await (await loadLayersClassifier(bytes)).classifyAll(unseen)),
    onnxBytes: toOnnx(readModel(bytes)).length,
    gpxTracks: (await readTracks(["walk.gpx"])).tracks.length,
    refusesOtherFiles: await loadClassifier(new Uint8Array(9)).catch(isInputError),
    countedShare: count.vehicles.filter(({ movement }) => movement !== null).length / vehicles.length,
    report: renderReport(count).slice(0, 15).toLowerCase(),
  };
  console.log(JSON.stringify(results));
}

main();
