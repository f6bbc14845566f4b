// The widest point layer, with its batch norm, ReLU and pooling. Done plainly it is most of a step's work, and two exact
// shortcuts remove most of that. With H its narrow input, μ and C the mean and covariance of H's rows, and W its kernel:
//
// - z = HW has the mean μW and the variances diag(WᵀCW). So batch norm folds into W before the product, and the way back
//   through its statistics needs only matrices of H's width.
// - The gradient at the points is sparse (see `unpool`). For a mean it is sparse as differences along the track, which
//   running sums undo.
import type { Matrix } from "../../kernels/arena.js";
import { LINEAR } from "../../kernels/instantiate.js";
import type { HiddenLayer, Network } from "../../network.js";
import { type Statistics, statistics } from "./batch-norm.js";
import type { Parameter } from "./parameters.js";
import type { Signal, Stage, Workspace } from "./stage.js";

export class PooledStage implements Stage {
  readonly #kernel: Parameter;
  readonly #bias: Parameter;
  readonly #norm: Statistics;
  /** μ, and a vector of the same length for whatever is needed next. */
  readonly #inputMean: Matrix;
  readonly #inputVector: Matrix;
  /** [inputs, inputs]: C, and on the way back the matrix that takes H to its share of its own gradient. */
  readonly #square: Matrix;
  /** [inputs, units]: CW; and W with each column scaled. */
  readonly #spread: Matrix;
  readonly #scaled: Matrix;
  /** [units, inputs]: (W × scale)ᵀ; and (Hᵀ dy)ᵀ. */
  readonly #scaledTransposed: Matrix;
  readonly #products: Matrix;
  readonly #foldedBias: Matrix;
  readonly #zeros: Matrix;
  readonly #trackPanel: Matrix;
  readonly #tails: Matrix;
  readonly #masks: number;
  /** Sparse: H, the gradient at the points, and whichever small matrix is being multiplied. */
  readonly #rows: number;
  readonly #changes: number;
  readonly #small: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly network: Network,
    private readonly layer: HiddenLayer,
    private readonly input: Signal,
    private readonly output: Signal,
  ) {
    const { arena, parameters } = workspace;
    const { name, inputs, units } = layer;
    const { rows, width } = input.values;
    this.#kernel = parameters.get(`${name}/kernel`);
    this.#bias = parameters.get(`${name}/bias`);
    this.#norm = statistics(workspace, layer.norm, rows);
    this.#inputMean = arena.vector(inputs);
    this.#inputVector = arena.vector(inputs);
    this.#square = arena.matrix(inputs, inputs);
    this.#spread = arena.weights(inputs, units);
    this.#scaled = arena.weights(inputs, units);
    this.#scaledTransposed = arena.matrix(units, inputs);
    this.#products = arena.matrix(units, inputs);
    this.#foldedBias = arena.vector(units);
    this.#zeros = arena.vector(Math.max(inputs, units));
    this.#trackPanel = arena.matrix(network.points, 1);
    this.#tails = arena.matrix(rows, inputs);
    this.#masks = arena.allocate((rows * units) / 8);
    this.#rows = arena.sparse(rows, width);
    this.#changes = arena.sparse(rows, units);
    this.#small = arena.sparse(inputs, Math.max(width, units));
  }

  forward(): void {
    const { kernels } = this.workspace.arena;
    const { at, stride, rows, width } = this.input.values;
    const pooled = this.output.values;
    kernels.compact(at, stride, rows, width, LINEAR, this.#rows);
    // Frozen statistics owe nothing to H, which the formulas below express as μ = 0.
    if (this.workspace.frozen) this.workspace.arena.view(this.#inputMean).fill(0);
    else this.#findStatistics();
    this.#foldNorm();
    kernels.multiplyAndPool(
      this.#rows,
      pooled.rows,
      this.network.points,
      this.#scaled.at,
      this.#scaled.stride,
      this.layer.units,
      this.#foldedBias.at,
      this.network.pooling === "maximum",
      this.#trackPanel.at,
      pooled.at,
      pooled.stride,
      this.#masks,
    );
  }

  backward(): void {
    const { arena } = this.workspace;
    const { kernels } = arena;
    const { points, pooling } = this.network;
    const { at, stride, rows, width } = this.input.gradient;
    const pooled = this.output.gradient;
    const maximum = pooling === "maximum";
    arena.view(this.#norm.sums).fill(0);
    kernels.unpool(
      pooled.at,
      pooled.stride,
      this.#masks,
      pooled.rows,
      points,
      this.layer.units,
      maximum,
      this.#changes,
      this.#norm.sums.at,
    );

    // A change at one point holds for all later ones, so it meets the sum of their inputs.
    const met = maximum ? this.input.values.at : this.#tails.at;
    if (!maximum) kernels.runningSums(this.input.values.at, pooled.rows, points, width, this.#zeros.at, true, met);
    arena.view(this.#products).fill(0);
    kernels.multiplyTransposed(this.#changes, rows, met, width, this.#products.at, stride);
    this.#findKernelGradient();

    const { frozen } = this.workspace;
    const constant = frozen ? this.#zeros.at : this.#findInputFeedback();
    kernels.multiply(
      this.#changes,
      rows,
      this.#scaledTransposed.at,
      stride,
      width,
      maximum ? constant : this.#zeros.at,
      0,
      at,
      stride,
    );
    if (!maximum) kernels.runningSums(at, pooled.rows, points, width, constant, false, at);
    if (!frozen) kernels.multiply(this.#rows, rows, this.#square.at, stride, width, at, stride, at, stride);
  }

  #views(...matrices: Matrix[]): Float32Array[] {
    return matrices.map((matrix) => this.workspace.arena.view(matrix));
  }

  #multiply(left: Matrix, right: Matrix, out: Matrix): void {
    const { kernels } = this.workspace.arena;
    kernels.compact(left.at, left.stride, left.rows, left.width, LINEAR, this.#small);
    kernels.multiply(
      this.#small,
      left.rows,
      right.at,
      right.stride,
      right.width,
      this.#zeros.at,
      0,
      out.at,
      out.stride,
    );
  }

  #findCovariance(): void {
    const { kernels } = this.workspace.arena;
    const { at, rows, width } = this.input.values;
    const [mean, square] = this.#views(this.#inputMean, this.#square);
    kernels.columnMoments(at, rows, width, this.#inputMean.at, this.#inputVector.at);
    square.fill(0);
    kernels.multiplyTransposed(this.#rows, rows, at, width, this.#square.at, this.#square.stride);
    for (let k = 0; k < this.layer.inputs; k++) {
      for (let l = 0; l < width; l++) square[k * width + l] = square[k * width + l] / rows - mean[k] * mean[l];
    }
  }

  #findStatistics(): void {
    const { inputs, units } = this.layer;
    this.#findCovariance();
    this.#multiply(this.#square, this.#kernel, this.#spread);
    const [kernel, bias, inputMean, spread] = this.#views(this.#kernel, this.#bias, this.#inputMean, this.#spread);
    const [mean, variance] = this.#views(this.#norm.mean, this.#norm.variance);
    const pitch = this.#kernel.stride / 4;
    for (let j = 0; j < units; j++) {
      let sum = bias[j];
      let squares = 0;
      for (let k = 0; k < inputs; k++) {
        sum += inputMean[k] * kernel[k * pitch + j];
        squares += spread[k * pitch + j] * kernel[k * pitch + j];
      }
      mean[j] = sum;
      variance[j] = squares;
    }
  }

  #foldNorm(): void {
    const { inputs, units } = this.layer;
    const [kernel, bias, scale, shift] = this.#views(this.#kernel, this.#bias, this.#norm.scale, this.#norm.shift);
    const [scaled, transposed, foldedBias] = this.#views(this.#scaled, this.#scaledTransposed, this.#foldedBias);
    const pitch = this.#kernel.stride / 4;
    const { width } = this.#square;
    this.#norm.forward();
    for (let j = 0; j < units; j++) {
      foldedBias[j] = bias[j] * scale[j] + shift[j];
      for (let k = 0; k < inputs; k++) {
        transposed[j * width + k] = scaled[k * pitch + j] = kernel[k * pitch + j] * scale[j];
      }
    }
  }

  /** dW = scale × ((H − μ)ᵀ dy + slope × rows × CW). It leaves W × slope in `#scaled`. */
  #findKernelGradient(): void {
    const { inputs, units } = this.layer;
    const { rows, width } = this.input.values;
    const norm = this.#norm;
    const [kernel, gradient, scaled, spread] = this.#views(
      this.#kernel,
      this.#kernel.gradient,
      this.#scaled,
      this.#spread,
    );
    const [sums, moments, scale, slope] = this.#views(norm.sums, norm.moments, norm.scale, norm.slope);
    const [products, inputMean, bias, mean] = this.#views(this.#products, this.#inputMean, this.#bias, norm.mean);
    const pitch = this.#kernel.stride / 4;
    for (let j = 0; j < units; j++) {
      let moment = this.workspace.frozen ? (bias[j] - mean[j]) * sums[j] : 0;
      for (let k = 0; k < inputs; k++) {
        products[j * width + k] -= inputMean[k] * sums[j];
        moment += products[j * width + k] * kernel[k * pitch + j];
      }
      moments[j] = moment;
    }
    norm.backward();
    for (let j = 0; j < units; j++) {
      for (let k = 0; k < inputs; k++) {
        gradient[k * pitch + j] = scale[j] * (products[j * width + k] + slope[j] * rows * spread[k * pitch + j]);
        scaled[k * pitch + j] = kernel[k * pitch + j] * slope[j];
      }
    }
  }

  /** Through the statistics, dH gains HQ plus a constant row. Leaves Q in `#square`, and returns the row's address. */
  #findInputFeedback(): number {
    const { inputs, units } = this.layer;
    const { width } = this.#square;
    this.#multiply(this.#scaled, this.#scaledTransposed, this.#square);
    const [constant, square, inputMean] = this.#views(this.#inputVector, this.#square, this.#inputMean);
    const [transposed, offset] = this.#views(this.#scaledTransposed, this.#norm.offset);
    for (let k = 0; k < inputs; k++) {
      let sum = 0;
      for (let j = 0; j < units; j++) sum += offset[j] * transposed[j * width + k];
      for (let l = 0; l < inputs; l++) sum -= inputMean[l] * square[l * width + k];
      constant[k] = sum;
    }
    return this.#inputVector.at;
  }
}
