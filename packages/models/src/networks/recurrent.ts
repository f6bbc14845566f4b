import { input, type LayersModel, layers, model } from "@tensorflow/tfjs-layers";
import { CLASSES_RANGE, POINTS_RANGE } from "@trajnet/engine/backend";
import { type Random, seededRandom, wholeNumber } from "@trajnet/preprocess";
import { variablesOf, writeVariable } from "../weights.js";
import { type BuildOptions, glorot, through } from "./stack.js";

const DEPTH = 3;
const UNITS = 128;

/**
 * The paper's RNN: three tanh layers of 128 units, a sigmoid layer of 128, and a softmax. It takes [tracks, points, 2].
 *
 * @example
 * buildRnn({ classes: 19, points: 16 }).countParams(); // 101523
 */
export function buildRnn(options: BuildOptions): LayersModel {
  return buildRecurrent("rnn", options, layers.simpleRNN);
}

/**
 * The paper's LSTM, which is its RNN with LSTM cells. It takes [tracks, points, 2].
 *
 * @example
 * buildLstm({ classes: 19, points: 16 }).countParams(); // 349203
 */
export function buildLstm(options: BuildOptions): LayersModel {
  // tfjs's default gate is a hard sigmoid; the paper's cuDNN cells have the smooth one.
  return buildRecurrent("lstm", options, (settings) => layers.lstm({ ...settings, recurrentActivation: "sigmoid" }));
}

function buildRecurrent(
  name: string,
  { classes, points = 16, seed = 1 }: BuildOptions,
  recurrent: (settings: Parameters<typeof layers.simpleRNN>[0]) => layers.Layer,
): LayersModel {
  const random = seededRandom(seed);
  const units = wholeNumber("classes", classes, CLASSES_RANGE);
  const inputs = input({ name: "points", shape: [wholeNumber("points", points, POINTS_RANGE), 2] });
  const stack = Array.from({ length: DEPTH }, (_, i) =>
    recurrent({
      name: `${name}${i + 1}`,
      units: UNITS,
      returnSequences: i < DEPTH - 1,
      kernelInitializer: glorot(random),
      // Filled below: tfjs's orthogonal initialiser is very slow, and needs more than tfjs-core.
      recurrentInitializer: "zeros",
    }),
  );
  const outputs = through(inputs, [
    ...stack,
    layers.dense({ name: "head", units: UNITS, activation: "sigmoid", kernelInitializer: glorot(random) }),
    layers.dense({ name: "output", units, activation: "softmax", kernelInitializer: glorot(random) }),
  ]);
  const built = model({ name, inputs, outputs });
  for (const [path, variable] of variablesOf(built)) {
    const [rows, columns] = variable.shape as number[];
    if (path.endsWith("/recurrent_kernel")) writeVariable(variable, orthonormalRows(rows, columns, random));
  }
  return built;
}

/** Gram-Schmidt on normal draws. There must be no more rows than columns. */
function orthonormalRows(rows: number, columns: number, random: Random): Float32Array {
  const matrix = Float64Array.from({ length: rows * columns }, random.normal);
  const dot = (a: number, b: number): number => {
    let sum = 0;
    for (let j = 0; j < columns; j++) sum += matrix[a + j] * matrix[b + j];
    return sum;
  };
  for (let row = 0; row < matrix.length; row += columns) {
    for (let earlier = 0; earlier < row; earlier += columns) {
      const overlap = dot(row, earlier);
      for (let j = 0; j < columns; j++) matrix[row + j] -= overlap * matrix[earlier + j];
    }
    const length = Math.sqrt(dot(row, row));
    for (let j = 0; j < columns; j++) matrix[row + j] /= length;
  }
  return new Float32Array(matrix);
}
