import type { Network, NetworkSummary } from "../network.js";
import type { Preparation } from "../preparation.js";
import type { Tensors } from "../weights.js";

/** All that training produces and a model file holds, as plain data. */
export interface Model<Description extends NetworkSummary = Network> {
  /** Stored whole, so that a file still opens after a variant's default widths change. */
  readonly network: Description;
  /** The classes, in the order of the network's outputs. */
  readonly labels: readonly string[];
  readonly preparation: Preparation;
  readonly tensors: Tensors;
}
