// Builds a TrajNet as a plain tfjs model, trains it on a backend that you choose, and moves it to the engine.
//   npx tsx examples/build-with-tfjs.ts                              WebAssembly
//   npx tsx examples/build-with-tfjs.ts @tensorflow/tfjs-node-gpu    CUDA, once that package is installed
import { createRequire } from "node:module";
import * as tf from "@tensorflow/tfjs-core";
import { simulateTracks } from "@trajnet/datasets";
import { loadClassifier } from "@trajnet/engine";
import { buildTrajNet, trainLayersClassifier } from "@trajnet/models";

// Loading a backend's package registers it. TrajNet itself registers none.
createRequire(import.meta.url)(process.argv[2] ?? "@tensorflow/tfjs-backend-wasm");
await tf.ready();
console.log(`Backend: ${tf.getBackend()}`);

const layersModel = buildTrajNet({ variant: "A", classes: 19, points: 16 });
layersModel.summary();
layersModel.dispose();

const onTfjs = await trainLayersClassifier(simulateTracks({ tracks: 300, seed: 1 }), { epochs: 15, batchSize: 50 });
const onEngine = await loadClassifier(onTfjs.model);
const unseen = simulateTracks({ tracks: 200, seed: 2 });
for (const [name, classifier] of Object.entries({ tfjs: onTfjs, engine: onEngine })) {
  const answers = await classifier.classifyAll(unseen);
  const right = answers.filter(({ label }, i) => label === unseen[i].label).length;
  console.log(`On ${name}: ${right} of ${unseen.length} unseen simulated tracks are right.`);
}
onTfjs.dispose();
