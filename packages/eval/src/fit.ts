import type { JobOptions, Trajectory } from "@trajnet/preprocess";

/**
 * Trains a classifier. It sees only the training tracks, so whatever it fits, scaling included, is fitted inside the
 * fold. The options are those of `trainClassifier`, and can be passed straight on.
 */
export type Fit = (tracks: readonly Trajectory[], options: FitOptions) => Fitted | Promise<Fitted>;

/** What one training is told. */
export interface FitOptions extends JobOptions {
  readonly seed: number;
  /** Given only under the paper's protocol. Call it, and await it, after each update of the weights. */
  readonly onStep?: (step: FitStep) => Promise<void>;
}

/** A classifier in the middle of its training. */
export interface FitStep {
  /** The classes, in the order of `predict`'s columns. */
  readonly labels: readonly string[];
  /** One row of numbers for each track. It is called once, at the first step. */
  prepare(tracks: readonly Trajectory[]): Float32Array;
  /** From any of `prepare`'s rows to a score for each class, [tracks, classes]. */
  predict(inputs: Float32Array): Float32Array | Promise<Float32Array>;
}

/** A trained classifier. */
export interface Fitted {
  classifyAll(tracks: readonly Trajectory[]): readonly Labelled[] | Promise<readonly Labelled[]>;
  /** Called once the classifier has been scored. */
  dispose?(): void;
}

/** An answer for one track. */
export interface Labelled {
  readonly label: string;
}
