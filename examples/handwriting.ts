// Reads handwritten digits. Where a digit stands and how large it is mean nothing, so each track is scaled alone.
//   npx tsx examples/handwriting.ts                             on made-up digits
//   npx tsx examples/handwriting.ts train.csv.gz test.csv.gz    on real ones, such as UCI's pen digits as id,x,y,label
import { readTracks } from "@trajnet/datasets/node";
import { trainClassifier } from "@trajnet/engine";
import { evaluate } from "@trajnet/eval";
import { fromPoints, resample, seededRandom, type Trajectory } from "@trajnet/preprocess";

/** The pen's way through each digit, as points of two figures: x and y on a grid of 10 by 10. */
const STROKES = [
  "40 13 17 49 77 73 40",
  "32 50 55 59",
  "12 40 72 46 19 49 89",
  "11 50 62 34 76 59 18",
  "50 23 06 46 86 63 69",
  "70 20 14 54 77 49 18",
  "60 23 17 49 77 45 17",
  "10 40 80 54 39",
  "71 40 22 77 49 17 71",
  "71 40 12 44 71 65 59",
];

function writeDigits(count: number, seed: number): Trajectory[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, i) => {
    const [left, top, size, slant] = [
      400 * random.uniform(),
      400 * random.uniform(),
      4 + 20 * random.uniform(),
      0.2 * random.normal(),
    ];
    const points = STROKES[i % 10].split(" ").map((point) => {
      const [x, y] = [...point].map((figure) => Number(figure) + 0.7 * random.normal());
      return [left + size * (x + slant * y), top + size * y];
    });
    return resample(fromPoints(points, { id: String(i), label: String(i % 10) }), { points: 40 });
  });
}

const [trainFile, testFile] = process.argv.slice(2);
const read = async (file?: string): Promise<Trajectory[] | undefined> =>
  file ? (await readTracks([file])).tracks : undefined;
const tracks = (await read(trainFile)) ?? writeDigits(600, 1);
// One file alone is cross-validated.
const test = trainFile ? await read(testFile) : writeDigits(500, 2);

const result = await evaluate(tracks, (train, job) => trainClassifier(train, { ...job, scale: "track" }), { test });
console.log(`${result.accuracy.toFixed(1)} % of unseen ${trainFile ? "" : "made-up "}digits are read rightly.`);
for (const { label, recall } of result.classes) console.log(`  ${label}: ${recall?.toFixed(1)} %`);
