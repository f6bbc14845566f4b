// What the browser benchmark runs inside the page.
import { simulateTracks } from "@trajnet/datasets";
import { trainClassifier } from "@trajnet/engine";
import { type Contender, duel, duelHeader, quickest, timed } from "../harness/duel.js";
import { onnxRuntimeWeb, type Predict, tfjsWasm } from "./peers.js";

const TRACKS = 2048;
const BATCH_SIZES = [8, 32, 128, 512];
const CASES = [
  { network: "trajnet-d", points: 16 },
  { network: "trajnet-a", points: 16 },
  { network: "trajnet-a", points: 64 },
];

export async function run(): Promise<void> {
  duelHeader();
  const known = simulateTracks({ tracks: 1200, seed: 1 });
  const tracks = simulateTracks({ tracks: TRACKS, seed: 2 });
  for (const { network, points } of CASES) {
    const classifier = await trainClassifier(known, { network, points, epochs: 20 });
    const inputs = classifier.prepare(tracks);
    const size = 2 * points;
    // A peer's time for a track does not depend on the track, so one batch of the largest size serves for it.
    const sample = inputs.slice(0, Math.max(...BATCH_SIZES) * size);
    const expected = classifier.predict(sample);
    const inBatches = ({ predict, batch }: { predict: Predict; batch: number }): Contender =>
      timed(sample.length / size, async () => {
        for (let at = 0; at < sample.length; at += batch * size) await predict(sample.subarray(at, at + batch * size));
      });

    for (const [peer, open] of Object.entries({ "onnxruntime-web": onnxRuntimeWeb, "tfjs wasm": tfjsWasm })) {
      const forms = Object.entries(await open(classifier.model));
      for (const [form, predict] of forms) {
        const found = await predict(sample);
        if (!expected.every((value, i) => Math.abs(value - found[i]) < 2e-3)) throw new Error(`${form} disagrees.`);
      }
      const settings = forms.flatMap(([form, predict]) => BATCH_SIZES.map((batch) => ({ form, predict, batch })));
      const best = await quickest(settings, inBatches);
      const ours = timed(TRACKS, () => classifier.predict(inputs));
      await duel(
        `\`predict\`, ${network}, ${points} points`,
        `${peer}, ${best.form}, batch ${best.batch}`,
        ours,
        inBatches(best),
      );
    }
  }
}
