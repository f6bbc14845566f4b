// A user's page. It logs one line of JSON.
import { readTracks, simulateDetections, simulateTracks, tracksToCsv } from "@trajnet/datasets";
import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { createPool } from "@trajnet/engine/browser";
import { accuracy } from "@trajnet/eval";
import { isInputError } from "@trajnet/preprocess";
import { countTraffic } from "@trajnet/traffic";

const csv = new File([...tracksToCsv(simulateTracks({ tracks: 300, seed: 1 }))], "tracks.csv");
const gpx = '<gpx><trk><trkseg><trkpt lat="1" lon="2"/><trkpt lat="1.1" lon="2"/></trkseg></trk></gpx>';
const { tracks } = await readTracks(csv);
const here = await trainClassifier(tracks, { epochs: 30 });

const pool = createPool({ threads: 2 });
const stop = new AbortController();
const stopped = await pool
  .train(tracks, { epochs: 1e5, signal: stop.signal, onProgress: () => stop.abort() })
  .catch((error) => error.name);
const there = await pool.train(tracks, { epochs: 30 });

const unseen = simulateTracks({ tracks: 100, seed: 2 });
const many = Array(100).fill(unseen).flat();
const shared = await (await pool.load(there.toBytes())).classifyAll(many);
const labelsOf = (items) => items.map(({ label }) => label);

const results = {
  accuracy: accuracy(labelsOf(many), labelsOf(shared)),
  sameModel: String(here.toBytes()) === String(there.toBytes()),
  sameAnswers: JSON.stringify(shared) === JSON.stringify((await loadClassifier(here.toBytes())).classifyAll(many)),
  stopped,
  refusesNoTracks: await pool.train([]).catch(isInputError),
  gpxTracks: (await readTracks(new File([gpx], "walk.gpx"))).tracks.length,
  vehicles: (await countTraffic(simulateDetections({ seconds: 900 }).batches, { fps: 10 })).vehicles.length,
};
pool.close();
console.log(JSON.stringify(results));
