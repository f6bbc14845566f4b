import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { foldWeights, initialWeights } from "@trajnet/engine/backend";
import { seededRandom } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { largestGap, tracksAlong } from "./ways.js";

const tracks = tracksAlong(["east", "nextLane", "west", "turn", "swerve"], 20);

/** Points at every distance from the training area, from inside it to a million times its size. */
function scattered(count, points, seed = 1) {
  const random = seededRandom(seed);
  const sizeOf = (track) => 10 ** ((6 * (track % 100) ** 2) / 1e4 - 0.5);
  return Float32Array.from(
    { length: count * points * 2 },
    (_, i) => sizeOf(Math.floor(i / (2 * points))) * random.normal(),
  );
}

const withTensors = (model, change) => ({
  ...model,
  tensors: Object.fromEntries(
    Object.entries(model.tensors).map(([name, tensor]) => [name, { ...tensor, values: change(name, tensor.values) }]),
  ),
});

/** A maximum-pooled network with one head layer, worked out point by point in 64 bits. */
function plainPass({ network, tensors }) {
  const { point, head } = foldWeights(network, tensors);
  const dense = (input, { kernel, bias, units }) =>
    Array.from(bias, (sum, j) => input.reduce((total, value, k) => total + value * kernel[k * units + j], sum));
  const hidden = (input, layer) => dense(input, layer).map((value) => Math.max(value, 0));
  return (xy) => {
    const rows = Array.from({ length: network.points }, (_, p) => point.reduce(hidden, [xy[2 * p], xy[2 * p + 1]]));
    const pooled = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j])));
    const powers = dense(hidden(pooled, head[0]), head[1]).map(Math.exp);
    const total = powers.reduce((a, b) => a + b);
    return powers.map((power) => power / total);
  };
}

describe.each(["trajnet-a", "trajnet-m", "trajnet-f", "trajnet-d"])("%s", async (network) => {
  const classifier = await trainClassifier(tracks, { network, points: 7, epochs: 60 });
  const gapOf = async (model, inputs) => {
    const [fast, exact] = await Promise.all(
      ["int16", "float32"].map((precision) => loadClassifier(model, { precision })),
    );
    return largestGap(fast.predict(inputs), exact.predict(inputs));
  };

  test("the integer head stays within 2e-3 of 32 bits, near the training area and far outside it", async () => {
    const gap = await gapOf(classifier.model, scattered(3000, 7));
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(2e-3);
  });

  test("integer sums do not overflow when every weight and activation pulls one way", async () => {
    for (const size of [1e-3, 1, 1e3]) {
      const aligned = withTensors(classifier.model, (name, values) => {
        if (/^(point3|head\d)_norm\/beta/.test(name)) return values.map(() => 50);
        return /^(head\d|output)\/kernel/.test(name) ? values.map((value) => size * (1 + 1e-3 * value)) : values;
      });
      expect(await gapOf(aligned, scattered(100, 7))).toBeLessThan(2e-3);
    }
  });

  test("a track's answer depends neither on its batch nor on what came before", async () => {
    const together = classifier.classifyAll(tracks);
    const fresh = await loadClassifier(classifier.toBytes());
    fresh.predict(scattered(500, 7));
    expect(tracks.toReversed().map(fresh.classify).toReversed()).toEqual(together);
    expect(fresh.classifyAll(tracks.slice(3, 36))).toEqual(together.slice(3, 36));
  });
});

test("answers stay right when the plane has more regions than the cache holds", async () => {
  const random = seededRandom(3);
  const trained = (await trainClassifier(tracks, { network: "trajnet-m", epochs: 1 })).model;
  const pointUnits = [32, 32, 32, 32, 32, 32, 32, 32];
  const network = { ...trained.network, pointUnits, headUnits: [8] };
  const tensors = { ...trained.tensors, ...initialWeights(network, random) };
  for (const [name, { values }] of Object.entries(tensors)) {
    if (/^point.*kernel/.test(name)) values.set(values.map((value) => 1.5 * value));
    if (/^point.*beta/.test(name)) values.set(values.map(() => 0.1 * random.normal()));
  }
  const inputs = Float32Array.from({ length: 1500 * 32 }, random.normal);
  const found = (await loadClassifier({ ...trained, network, tensors }, { precision: "float32" })).predict(inputs);

  const plain = plainPass({ network, tensors });
  for (let track = 0; track < 1500; track += 50) {
    expect(largestGap(plain(inputs.subarray(32 * track, 32 * track + 32)), found.subarray(5 * track))).toBeLessThan(
      1e-5,
    );
  }
});

test("no unit is lost in any region, at a cell's border or beyond the grid", async () => {
  const trained = (await trainClassifier(tracks, { network: "trajnet-m", points: 3, epochs: 1 })).model;
  const coordinate = fc.oneof(
    fc.integer({ min: -270, max: 270 }).map((halfCells) => halfCells / 64),
    fc.integer({ min: -6e6, max: 6e6 }).map((millionths) => millionths / 1e6),
  );
  const widths = fc.constantFrom([64], [5, 64], [16, 32, 64], [32, 3, 20, 32]);
  const someTracks = fc.array(fc.array(coordinate, { minLength: 6, maxLength: 6 }), { minLength: 100, maxLength: 100 });
  await fc.assert(
    fc.property(fc.nat(), widths, someTracks, async (seed, pointUnits, rows) => {
      const random = seededRandom(seed);
      const network = { ...trained.network, pointUnits, headUnits: [32] };
      const tensors = { ...trained.tensors, ...initialWeights(network, random) };
      for (const [i] of pointUnits.entries()) {
        // Most units of the last layer are idle in most regions, and some narrow ones share the origin.
        const centre = i === pointUnits.length - 1 ? -0.2 : 0;
        const { values } = tensors[`point${i + 1}_norm/beta`];
        values.set(values.map((_, unit) => centre + (unit % 3 ? 0.2 * random.normal() : 0)));
      }
      const { predict } = await loadClassifier({ ...trained, network, tensors }, { precision: "float32" });
      const inputs = rows.map((row) => Float32Array.from(row));
      const expected = inputs.flatMap(plainPass({ network, tensors }));
      expect(largestGap(expected, predict(Float32Array.from(rows.flat())))).toBeLessThan(1e-5);
    }),
    { seed: 1, numRuns: 20, endOnFailure: true },
  );
});

test("predict refuses what prepare could not have made", async () => {
  const { predict } = await trainClassifier(tracks, { epochs: 1 });
  expect(predict(new Float32Array(0))).toEqual(new Float32Array(0));
  expect(() => predict(new Float32Array(33))).toThrow("predict got 33 numbers, where a multiple of 32 was expected.");
  expect(() => predict(new Float32Array(64).fill(Number.NaN, 40))).toThrow("predict got NaN in track 2");
  expect(() => predict([1, 2])).toThrow("Float32Array");
});
