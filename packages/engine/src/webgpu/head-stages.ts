// A head layer is a tiled matrix product with its bias and ReLU. A workgroup makes 64 × 64 outputs, so that each weight
// read from memory serves 64 tracks; a thread makes 8 × 4 of them, with 128 multiplications to every 12 loads.
import type { FoldedLayer } from "../weights.js";
import { padLayer, ROW_TILE, roundUp, type Stage, THREADS, unroll } from "./stage.js";

/** The inputs that pass through workgroup memory at a time. Every row's width is a multiple of it. */
export const DEPTH_TILE = 16;
const COLUMN_TILE = 64;
const ROWS_PER_THREAD = (ROW_TILE * COLUMN_TILE) / 4 / THREADS;

/** The stages from rows of `featureWidth` features to probabilities. */
export function headStages(layers: readonly FoldedLayer[], featureWidth: number): Stage[] {
  const stages: Stage[] = [];
  for (const layer of layers) {
    stages.push(denseStage(layer, stages.at(-1)?.width ?? featureWidth, layer !== layers.at(-1)));
  }
  return [...stages, softmaxStage(layers[layers.length - 1].units, stages[stages.length - 1].width)];
}

function denseStage(layer: FoldedLayer, inputWidth: number, relu: boolean): Stage {
  const width = roundUp(layer.units, COLUMN_TILE);
  const code = /* wgsl */ `
// Sizes along a row are in vec4s.
const INPUTS = ${inputWidth / 4}u;
const UNITS = ${width / 4}u;
const DEPTH = ${DEPTH_TILE / 4}u;
const COLUMNS = ${COLUMN_TILE / 4}u;
const ROWS = ${ROW_TILE}u;
const THREADS = ${THREADS}u;

@group(0) @binding(0) var<storage> inputs: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> outputs: array<vec4f>;
@group(0) @binding(2) var<storage> kernel: array<vec4f>;
@group(0) @binding(3) var<storage> bias: array<vec4f>;
var<workgroup> inputTile: array<vec4f, ROWS * DEPTH>;
var<workgroup> kernelTile: array<vec4f, 4u * DEPTH * COLUMNS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let column = thread % COLUMNS;
  let row = thread / COLUMNS * ${ROWS_PER_THREAD}u;
  let unit = group.y * COLUMNS + column;
  ${unroll(ROWS_PER_THREAD, (r) => `var sum${r} = bias[unit];`)}
  for (var done = 0u; done < INPUTS; done += DEPTH) {
    for (var i = thread; i < ROWS * DEPTH; i += THREADS) {
      inputTile[i] = inputs[(group.x * ROWS + i / DEPTH) * INPUTS + done + i % DEPTH];
    }
    for (var i = thread; i < 4u * DEPTH * COLUMNS; i += THREADS) {
      kernelTile[i] = kernel[(4u * done + i / COLUMNS) * UNITS + unit];
    }
    workgroupBarrier();
    for (var k = 0u; k < DEPTH; k++) {
      let block = mat4x4f(${unroll(4, (i) => `kernelTile[(4u * k + ${i}u) * COLUMNS + column]`, ", ")});
      ${unroll(ROWS_PER_THREAD, (r) => `sum${r} += block * inputTile[(row + ${r}u) * DEPTH + k];`)}
    }
    workgroupBarrier();
  }
  let first = (group.x * ROWS + row) * UNITS + unit;
  ${unroll(ROWS_PER_THREAD, (r) => `outputs[first + ${r}u * UNITS] = ${relu ? `max(sum${r}, vec4f())` : `sum${r}`};`)}
}`;
  const weights = padLayer(layer, inputWidth, width);
  return { code, weights, width, tracksPerGroup: ROW_TILE, columnGroups: width / COLUMN_TILE };
}

/** It also drops the padding, so that only probabilities cross the bus. */
function softmaxStage(classes: number, inputWidth: number): Stage {
  const code = /* wgsl */ `
const CLASSES = ${classes}u;

@group(0) @binding(0) var<storage> logits: array<f32>;
@group(0) @binding(1) var<storage, read_write> probabilities: array<f32>;

@compute @workgroup_size(${ROW_TILE})
fn main(@builtin(global_invocation_id) track: vec3u) {
  let row = track.x * ${inputWidth}u;
  var top = logits[row];
  for (var c = 1u; c < CLASSES; c++) { top = max(top, logits[row + c]); }
  var total = 0.0;
  for (var c = 0u; c < CLASSES; c++) { total += exp(logits[row + c] - top); }
  for (var c = 0u; c < CLASSES; c++) { probabilities[track.x * CLASSES + c] = exp(logits[row + c] - top) / total; }
}`;
  return { code, weights: [], width: classes, tracksPerGroup: ROW_TILE, columnGroups: 1 };
}
