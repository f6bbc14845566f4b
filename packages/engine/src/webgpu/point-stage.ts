// All the point layers, the pooling and the steps in one shader, so that the [points, 256] activations, which are most
// of a TrajNet's memory traffic, never leave the chip. A workgroup takes a tile of points at a time. First each thread
// runs the narrow layers for one point, into workgroup memory. Then each thread, holding two columns of the wide layer in
// registers, walks the tile and pools those two units.
import { layersOf, type Network } from "../network.js";
import type { FoldedLayer } from "../weights.js";
import { DEPTH_TILE } from "./head-stages.js";
import { padLayer, ROW_TILE, roundUp, type Stage, THREADS, unroll } from "./stage.js";

/** The bits of 2^20, just above all that `prepare` gives. Those of an infinity or a NaN are higher still. */
const USUAL_BITS = 0x49800000;

/** Takes the `value` of a track's point `i` into its `row` of features. */
function poolingCode({ pooling, points }: Network, pairs: number): string {
  if (pooling === "flatten") return `if (owned) { features[row + i * ${pairs}u + pair] = value; }`;
  const [combined, result] = {
    average: ["pooled + value", `pooled / ${points}.0`],
    maximum: ["max(pooled, value)", "pooled"],
  }[pooling];
  return `pooled = ${combined};
      if (i == POINTS - 1u) {
        if (owned) { features[row + pair] = ${result}; }
        pooled = vec2f();
      }`;
}

const quadsOf = (units: number): number => Math.ceil(units / 4);

/** Unrolls the narrow layers from `h0_0` to `hN_*`, and lays out their weights in the order in which it reads them. */
function narrowLayers(layers: readonly FoldedLayer[]): { code: string; weights: Float32Array } {
  const weights: number[] = [];
  const quadAt = (values: Float32Array, at: number): string =>
    `narrow[${weights.push(...values.subarray(at, at + 4)) / 4 - 1}]`;
  const code = layers.map((layer, depth) => {
    const [inputs, units] = [quadsOf(layer.inputs), quadsOf(layer.units)];
    const [kernel, bias] = padLayer(layer, 4 * inputs, 4 * units);
    return unroll(units, (j) => {
      const block = (k: number): string => unroll(4, (row) => quadAt(kernel, 4 * ((4 * k + row) * units + j)), ", ");
      const products = unroll(inputs, (k) => `mat4x4f(${block(k)}) * h${depth}_${k}`, " + ");
      return `let h${depth + 1}_${j} = max(${products} + ${quadAt(bias, 4 * j)}, vec4f());`;
    });
  });
  // WGSL has no empty array.
  return { code: code.join("\n"), weights: Float32Array.from([...weights, 0, 0, 0, 0]) };
}

/** Its last binding, after the weights, is a flag that it sets on meeting an input which `prepare` could not give. */
export function pointStage(network: Network, layers: readonly FoldedLayer[]): Stage {
  const { pooled, head } = layersOf(network);
  const wide = layers[layers.length - 1];
  const narrow = narrowLayers(layers.slice(0, -1));
  const [quads, pairs] = [quadsOf(wide.inputs), wide.units / 2];
  const width = roundUp(head[0].inputs, DEPTH_TILE);
  const tracksPerGroup = Math.min(ROW_TILE, 2 ** Math.max(0, Math.floor(Math.log2(THREADS / network.points))));
  const steps = `if (group.y == 0u && at % POINTS > 0u) {
        features[at / POINTS * ROW + ${pooled / 2 - 1}u + at % POINTS] = point - points[at - 1u];
      }`;
  const code = /* wgsl */ `
const POINTS = ${network.points}u;
const SPAN = ${tracksPerGroup}u * POINTS;
const TILE = ${THREADS}u;
const ROW = ${width / 2}u;

@group(0) @binding(0) var<storage> points: array<vec2f>;
@group(0) @binding(1) var<storage, read_write> features: array<vec2f>;
@group(0) @binding(2) var<storage> narrow: array<vec4f, ${narrow.weights.length / 4}>;
@group(0) @binding(3) var<storage> kernel: array<vec2f>;
@group(0) @binding(4) var<storage> bias: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> unusual: atomic<u32>;
var<workgroup> hidden: array<array<vec4f, TILE>, ${quads}>;

@compute @workgroup_size(TILE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let pair = min(group.y * TILE + thread, ${pairs - 1}u);
  let owned = pair == group.y * TILE + thread;
  let offset = bias[pair];
  ${unroll(quads, (k) => `let w${k} = mat4x2f(${unroll(4, (row) => `kernel[${(4 * k + row) * pairs}u + pair]`, ", ")});`)}
  var pooled = vec2f();
  for (var done = 0u; done < SPAN; done += TILE) {
    let first = group.x * SPAN + done;
    let count = min(TILE, SPAN - done);
    if (thread < count) {
      let at = first + thread;
      let point = points[at];
      if (any((bitcast<vec2u>(point) & vec2u(0x7fffffffu)) > vec2u(${USUAL_BITS}u))) { atomicStore(&unusual, 1u); }
      ${network.steps ? steps : ""}
      let h0_0 = vec4f(point, 0.0, 0.0);
      _ = narrow[0];
      ${narrow.code}
      ${unroll(quads, (k) => `hidden[${k}][thread] = h${layers.length - 1}_${k};`)}
    }
    workgroupBarrier();
    var i = done;
    var row = group.x * ${tracksPerGroup}u * ROW;
    for (var p = 0u; p < count; p++) {
      let value = max(offset + ${unroll(quads, (k) => `w${k} * hidden[${k}][p]`, " + ")}, vec2f());
      ${poolingCode(network, pairs)}
      i++;
      if (i == POINTS) { i = 0u; row += ROW; }
    }
    workgroupBarrier();
  }
}`;
  const weights = [narrow.weights, ...padLayer(wide, 4 * quads, wide.units)];
  return { code, weights, width, tracksPerGroup, columnGroups: Math.ceil(pairs / THREADS) };
}
