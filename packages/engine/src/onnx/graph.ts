import { type Attributes, type Message, nodeMessage, tensorMessage } from "./messages.js";

/** An ONNX graph being built. Each method returns the name of the value that it adds. */
export class Graph {
  readonly nodes: Message[] = [];
  readonly constants: Message[] = [];

  add(operator: string, inputs: readonly string[], attributes: Attributes = {}, name?: string): string {
    const output = name ?? `${operator.toLowerCase()}${this.nodes.length}`;
    this.nodes.push(nodeMessage(operator, inputs, output, attributes));
    return output;
  }

  floats(name: string, shape: readonly number[], values: Float32Array): string {
    this.constants.push(tensorMessage(name, shape, values));
    return name;
  }

  integers(values: readonly number[]): string {
    const name = `integers${this.constants.length}`;
    this.constants.push(tensorMessage(name, [values.length], BigInt64Array.from(values, BigInt)));
    return name;
  }

  reshape(input: string, shape: readonly number[]): string {
    return this.add("Reshape", [input, this.integers(shape)]);
  }
}
