// What has no peer: the rasterizer, and the baselines on tfjs's wasm backend, at a usual size and at ten times that.
import "@tensorflow/tfjs-backend-wasm";
import { setBackend } from "@tensorflow/tfjs-core";
import { measureTime } from "@trajnet/eval";
import { trainLayersClassifier } from "@trajnet/models";
import { boundsOf, rasterize, resample, type Trajectory } from "@trajnet/preprocess";
import { duration } from "./harness/duel.js";
import { unseenTracks } from "./harness/samples.js";
import { header, row } from "./harness/table.js";

const SIZES = [100, 1000];

export async function run(): Promise<void> {
  await setBackend("wasm");
  const all = unseenTracks();
  const bounds = boundsOf(all);
  header("time for one track", ...SIZES.map((size) => `among ${size}`));
  await time("`resample`", (tracks) => tracks.map((track) => resample(track, { points: 16 })));
  await time("`resample` and `rasterize`", (tracks) =>
    tracks.map((track) => rasterize(resample(track, { points: 16 }), { bounds })),
  );
  for (const network of ["rnn", "lstm", "cnn"]) {
    const classifier = await trainLayersClassifier(all.slice(0, 100), { network, epochs: 1 });
    await time(`${network}, \`classifyAll\``, classifier.classifyAll);
    await time(`${network}, one epoch`, async (tracks) =>
      (await trainLayersClassifier(tracks, { network, epochs: 1 })).dispose(),
    );
    classifier.dispose();
  }
}

async function time(what: string, work: (tracks: Trajectory[]) => unknown): Promise<void> {
  const cells: string[] = [];
  for (const size of SIZES) {
    const tracks = unseenTracks().slice(0, size);
    const { medianSeconds } = await measureTime(() => work(tracks), { warmUps: size === SIZES[0] ? 1 : 0, repeats: 1 });
    cells.push(duration(medianSeconds / size));
  }
  row(what, ...cells);
}
