// The engine beside tfjs's wasm backend, on one thread, with TrajNet-A. Times are for one track or sample.
import "@tensorflow/tfjs-backend-wasm";
import { dispose, oneHot, setBackend, type Tensor, tensor3d, tidy, train } from "@tensorflow/tfjs-core";
import { trainClassifier } from "@trajnet/engine";
import { toLayersModel } from "@trajnet/models";
import { type Contender, duel, duelHeader, quickest, timed } from "./harness/duel.js";
import { trained, trainingTracks, unseenTracks } from "./harness/samples.js";

const NETWORK = "trajnet-a";
const EPOCHS = 20;

export async function run(): Promise<void> {
  await setBackend("wasm");
  const classifier = await trained({ network: NETWORK });
  const { labels, model, prepare } = classifier;
  const layers = toLayersModel(model);
  duelHeader();

  const unseen = unseenTracks().slice(0, 2048);
  const inputs = prepare(unseen);
  const tensor = tensor3d(inputs, [unseen.length, model.network.points, 2]);
  const predict = (batchSize: number): Contender =>
    timed(unseen.length, () => tidy(() => void (layers.predict(tensor, { batchSize }) as Tensor).dataSync()));
  const best = await quickest([32, 128, 512, 2048], predict);
  await duel(
    "`predict`",
    `tfjs wasm, batch ${best}`,
    timed(unseen.length, () => classifier.predict(inputs)),
    predict(best),
  );

  const tracks = trainingTracks();
  const x = tensor3d(prepare(tracks), [tracks.length, model.network.points, 2]);
  const y = oneHot(
    tracks.map(({ label }) => labels.indexOf(String(label))),
    labels.length,
  );
  layers.compile({ optimizer: train.adam(), loss: "categoricalCrossentropy" });
  const ours = timed(EPOCHS * tracks.length, () => trainClassifier(tracks, { network: NETWORK, epochs: EPOCHS }));
  const fit = timed(tracks.length, () => layers.fit(x, y, { batchSize: 100, verbose: 0 }));
  await duel("training", "tfjs wasm, `fit`", ours, fit, 3);
  dispose([tensor, x, y]);
}
