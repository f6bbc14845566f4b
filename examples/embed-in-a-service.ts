// Trains a model and saves it, then starts a web service from the file alone and asks it about one track.
//   npx tsx examples/embed-in-a-service.ts [PORT]    with a port, it goes on serving
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { simulateTracks } from "@trajnet/datasets";
import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { fromPoints, isInputError, type Point } from "@trajnet/preprocess";

const MOST_BYTES = 1_000_000;

// Once, offline.
await mkdir("out", { recursive: true });
await writeFile("out/junction.model", (await trainClassifier(simulateTracks({ tracks: 600 }))).toBytes());

// In the service, which needs only @trajnet/engine and @trajnet/preprocess. A track takes microseconds, so no worker.
const classifier = await loadClassifier(await readFile("out/junction.model"));
const server = createServer(async (request, response) => {
  const reply = (status: number, body: object): void => {
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  };
  if (!(Number(request.headers["content-length"]) <= MOST_BYTES)) {
    return reply(400, { error: `Post a body of known length, up to ${MOST_BYTES} bytes.` });
  }
  try {
    reply(200, classifier.classify(fromPoints((await json(request)) as Point[])));
  } catch (error) {
    reply(400, { error: isInputError(error) ? error.message : "Post JSON such as [[0, 0], [3, 4]]." });
  }
});
const port = Number(process.argv[2] ?? 0);
await once(server.listen(port, "127.0.0.1"), "listening");
const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

// A client.
const [{ xy, label }] = simulateTracks({ tracks: 1, seed: 2 });
const points = Array.from({ length: xy.length / 2 }, (_, i) => [xy[2 * i], xy[2 * i + 1]]);
const response = await fetch(address, { method: "POST", body: JSON.stringify(points) });
console.log(`For an unseen ${label} track, ${address} answers ${await response.text()}`);
if (port === 0) server.close();
