// Tells people's routes through a room apart. Pooling hides the order of points from the paper's TrajNet-A, so it
// confuses a route with its reverse; TrajNet-D also sees the steps.
//   npx tsx examples/people.ts                on made-up walks
//   npx tsx examples/people.ts labomni.mat    on real ones, such as Morris and Trivedi's LABOMNI
import { readTracks } from "@trajnet/datasets/node";
import { trainClassifier } from "@trajnet/engine";
import { evaluate } from "@trajnet/eval";
import { fromPoints, resample, seededRandom, type Trajectory } from "@trajnet/preprocess";

/** In metres. */
const PLACES = { door: [0, 3], desk: [8, 6], kitchen: [9, 0] };

/** Walks between every two places, both ways, each by its own detour. */
function walks(each: number): Trajectory[] {
  const random = seededRandom(1);
  const near = (point: number[], metres: number): number[] => point.map((value) => value + metres * random.normal());
  const places = Object.entries(PLACES);
  const routes = places.flatMap((from) => places.filter((to) => to !== from).map((to) => [from, to]));
  return Array.from({ length: each * routes.length }, (_, i) => {
    const [[from, start], [to, end]] = routes[i % routes.length];
    const middle = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
    const points = [near(start, 0.3), near(middle, 0.7), near(end, 0.3)];
    return resample(fromPoints(points, { id: String(i), label: `${from} to ${to}` }), { points: 50 });
  });
}

const files = process.argv.slice(2);
const tracks = files.length > 0 ? (await readTracks(files)).tracks : walks(30);

for (const network of ["trajnet-a", "trajnet-d"]) {
  const { accuracy } = await evaluate(
    tracks,
    (train, job) => trainClassifier(train, { ...job, network, epochs: 200 }),
    {
      folds: 3,
    },
  );
  console.log(`${network}: ${accuracy.toFixed(1)} % of ${tracks.length} ${files.length > 0 ? "" : "made-up "}walks`);
}
