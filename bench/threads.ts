// Two worker threads beside the calling thread alone. Times are for one track, or one fold.
import { trainClassifier } from "@trajnet/engine";
import { createPool } from "@trajnet/engine/node";
import { duel, duelHeader, timed } from "./harness/duel.js";
import { trained, trainingTracks, unseenTracks } from "./harness/samples.js";

const COPIES = 32;
const PEER = "one thread";

export async function run(): Promise<void> {
  const pool = createPool({ threads: 2 });
  const local = await trained({});
  const shared = await pool.load(local.model);
  const tracks = Array.from({ length: COPIES }, unseenTracks).flat();
  const inputs = local.prepare(tracks);
  const count = tracks.length;
  const size = count.toLocaleString("en");
  duelHeader();
  await duel(
    `\`predict\`, ${size} tracks`,
    PEER,
    timed(count, () => shared.predict(inputs)),
    timed(count, () => local.predict(inputs)),
    21,
  );
  await duel(
    `\`classifyAll\`, ${size} tracks`,
    PEER,
    timed(count, () => shared.classifyAll(tracks)),
    timed(count, () => local.classifyAll(tracks)),
    5,
  );
  const few = tracks.slice(0, 10);
  await duel(
    "`classifyAll`, ten tracks",
    PEER,
    timed(10, () => shared.classifyAll(few)),
    timed(10, () => local.classifyAll(few)),
  );

  const known = trainingTracks();
  const seeds = [1, 2, 3, 4];
  const together = timed(seeds.length, () => Promise.all(seeds.map((seed) => pool.train(known, { seed, epochs: 60 }))));
  const inTurn = timed(seeds.length, async () => {
    for (const seed of seeds) await trainClassifier(known, { seed, epochs: 60 });
  });
  await duel("training four folds", PEER, together, inTurn, 3);
  pool.close();
}
