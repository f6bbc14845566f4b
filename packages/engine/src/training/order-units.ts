// The kernels skip idle units in twos and fours. A layer's order of units changes no answer, so a trained network's
// are put beside those that fire for the same tracks.
import { Predictor } from "../inference/predictor.js";
import { createArena } from "../kernels/instantiate.js";
import { layersOf, type Network } from "../network.js";
import type { Tensor, Tensors } from "../weights.js";

/** Units are compared on this many tracks, taken evenly from the training set. */
const SAMPLE_TRACKS = 128;

/** Neighbouring units, with a bit for each sample that any of them fires on. */
interface Group {
  readonly units: readonly number[];
  readonly firing: Int32Array;
}

/** The same network, with the units of its wide layers reordered for the prepared tracks in `inputs`. */
export async function orderUnits(network: Network, tensors: Tensors, inputs: Float32Array): Promise<Tensors> {
  const { point, pooled, head, output } = layersOf(network);
  const layers = [point[point.length - 1], ...head];
  const firing = await findFiring(network, tensors, inputs);
  const ordered = { ...tensors };
  for (const [i, { name, norm, units }] of layers.entries()) {
    const alone = firing[i].map((bits, unit): Group => ({ units: [unit], firing: bits }));
    const order = pairUp(pairUp(alone)).flatMap((group) => group.units);
    for (const key of Object.keys(tensors)) {
      if ([name, norm.name].includes(key.split("/")[0])) ordered[key] = reorder(ordered[key], order, 1);
    }
    const next = head[i] ?? output;
    const kernel = `${next.name}/kernel`;
    ordered[kernel] = reorder(ordered[kernel], order, next.units, (i === 0 ? pooled : units) * next.units);
  }
  return ordered;
}

/** For each wide layer and each of its units, a bit for each sample. */
async function findFiring(network: Network, tensors: Tensors, inputs: Float32Array): Promise<Int32Array[][]> {
  const predictor = new Predictor(await createArena(), network, "float32");
  predictor.load(tensors);
  const { point, pooled, head } = layersOf(network);
  const size = 2 * network.points;
  const count = Math.min(SAMPLE_TRACKS, inputs.length / size);
  const firing = [point[point.length - 1], ...head].map(({ units }) =>
    Array.from({ length: units }, () => new Int32Array(Math.ceil(count / 32))),
  );
  for (let track = 0; track < count; track++) {
    const at = size * Math.floor((track * inputs.length) / size / count);
    predictor.inputs.set(inputs.subarray(at, at + size));
    predictor.run(1);
    for (const [i, units] of firing.entries()) {
      const values = predictor.headInput(i);
      for (let j = 0, end = i === 0 ? pooled : units.length; j < end; j++) {
        if (values[j] > 0) units[j % units.length][track >> 5] |= 1 << track;
      }
    }
  }
  return firing;
}

/** Joins each group, from the busiest down, with the free one that differs from it least. */
function pairUp(groups: readonly Group[]): Group[] {
  const silence = groups[0].firing.map(() => 0);
  const free = groups.toSorted((a, b) => difference(b.firing, silence) - difference(a.firing, silence));
  const pairs: Group[] = [];
  while (free.length > 1) {
    const first = free.shift() as Group;
    const differences = free.map(({ firing }) => difference(firing, first.firing));
    const [second] = free.splice(differences.indexOf(Math.min(...differences)), 1);
    const firing = first.firing.map((bits, i) => bits | second.firing[i]);
    pairs.push({ units: [...first.units, ...second.units], firing });
  }
  return [...pairs, ...free];
}

function difference(a: Int32Array, b: Int32Array): number {
  let bits = 0;
  for (let i = 0; i < a.length; i++) for (let word = a[i] ^ b[i]; word !== 0; word &= word - 1) bits++;
  return bits;
}

/** Reorders runs of `step` values, in each whole stretch of `order.length` runs that starts before `end`. */
function reorder({ shape, values }: Tensor, order: readonly number[], step: number, end = values.length): Tensor {
  const moved = values.slice();
  for (let start = 0; start < end; start += order.length * step) {
    for (let to = 0; to < order.length; to++) {
      for (let i = 0; i < step; i++) moved[start + to * step + i] = values[start + order[to] * step + i];
    }
  }
  return { shape, values: moved };
}
