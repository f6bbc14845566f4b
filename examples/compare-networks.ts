// Cross-validates the four TrajNets on your own labelled tracks, or on simulated ones, with a fold on each core.
//   npx tsx examples/compare-networks.ts [FILES]
import { simulateTracks } from "@trajnet/datasets";
import { readTracks } from "@trajnet/datasets/node";
import { createPool } from "@trajnet/engine/node";
import { evaluate, type Fit, gridOf, runGrid } from "@trajnet/eval";

const files = process.argv.slice(2);
const tracks = files.length > 0 ? (await readTracks(files)).tracks : simulateTracks({ tracks: 600, seed: 1 });

const pool = createPool();
const grid = gridOf({ network: ["trajnet-d", "trajnet-a", "trajnet-m", "trajnet-f"], epochs: [30] });
const results = await runGrid(grid, (settings) => {
  const fit: Fit = (train, options) => pool.train(train, { ...settings, ...options });
  return evaluate(tracks, fit, { folds: 3, concurrency: pool.threads });
});
pool.close();

for (const { settings, result } of results) {
  const [worst] = result.classes.toSorted((a, b) => (a.f1 ?? 0) - (b.f1 ?? 0));
  const hardest = result.mistakes.length > 0 ? `, hardest class ${worst.label}` : "";
  console.log(`${settings.network}  ${result.accuracy.toFixed(2)} % of ${result.tracks} tracks${hardest}`);
}
