import type { Arena, Matrix } from "../../kernels/arena.js";
import type { Tensor, Tensors } from "../../weights.js";
import { ADAM } from "../recipes.js";

/** A tensor in the kernels' memory, with its gradient. */
export interface Parameter extends Matrix {
  readonly gradient: Matrix;
}

/** A network's tensors while it trains, and Adam's state. */
export class Parameters {
  readonly #all = new Map<string, Parameter>();
  readonly #trained: Parameter[] = [];
  #updates = 0;

  constructor(
    private readonly arena: Arena,
    private readonly initial: Tensors,
  ) {
    for (const [name, { shape, values }] of Object.entries(initial)) {
      const columns = shape[shape.length - 1];
      // The gradient and Adam's two moments follow the values.
      const matrix = arena.weights(values.length / columns, columns, 3);
      const parameter = { ...matrix, gradient: { ...matrix, at: matrix.at + matrix.rows * matrix.stride } };
      arena.write(matrix, values, columns);
      this.#all.set(name, parameter);
      if (!name.includes("/moving_")) this.#trained.push(parameter);
    }
  }

  get(name: string): Parameter {
    return this.#all.get(name) as Parameter;
  }

  /** Applies the gradients, and clears them. */
  update(learningRate: number): void {
    const { beta1, beta2, epsilon } = ADAM;
    this.#updates++;
    const deviation = Math.sqrt(1 - beta2 ** this.#updates);
    const rate = (learningRate * deviation) / (1 - beta1 ** this.#updates);
    for (const { at, rows, stride } of this.#trained) {
      this.arena.kernels.adam(at, rows * stride, rate, beta1, beta2, epsilon * deviation);
    }
  }

  /** Copies out every tensor's values, or its gradient. */
  read(part: "values" | "gradient"): Tensors {
    const tensors = Object.entries(this.initial).map(([name, { shape }]): [string, Tensor] => {
      const matrix = part === "values" ? this.get(name) : this.get(name).gradient;
      return [name, { shape, values: this.arena.read(matrix, shape[shape.length - 1]) }];
    });
    return Object.fromEntries(tensors);
  }
}
