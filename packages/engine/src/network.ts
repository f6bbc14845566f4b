// The one description of the TrajNet family. The kernels' plan, the tfjs model, the model file and the exports all
// derive from it.
import { InputError, wholeNumber } from "@trajnet/preprocess";

/** A, M and F are the paper's. D (directed) also sees the steps between points, so it tells a track from its reverse. */
export type Variant = "A" | "M" | "F" | "D";

/** What every stored network says of itself, a baseline included. */
export interface NetworkSummary {
  readonly name: string;
  readonly points: number;
  readonly classes: number;
}

/**
 * A TrajNet. Each hidden layer is dense, then batch norm, then ReLU. The point layers are shared by all points; their
 * last output is pooled over the track and goes through the head layers to a softmax.
 */
export interface Network extends NetworkSummary {
  readonly pointUnits: readonly number[];
  readonly pooling: "average" | "maximum" | "flatten";
  /** Whether the batch-normalised steps between consecutive points (dx0, dy0, dx1, …) follow the pooled vector. */
  readonly steps: boolean;
  readonly headUnits: readonly number[];
  /** The share of each head layer's outputs that training drops. */
  readonly dropout: number;
}

/** A dense layer, whose tensors are `NAME/kernel` [inputs, units] and `NAME/bias`. */
export interface DenseLayer {
  readonly name: string;
  readonly inputs: number;
  readonly units: number;
}

/** A batch norm, whose tensors are `NAME/gamma`, `/beta`, `/moving_mean` and `/moving_variance`. */
export interface NormLayer {
  readonly name: string;
  readonly units: number;
}

/** A dense layer followed by batch norm and ReLU. */
export interface HiddenLayer extends DenseLayer {
  readonly norm: NormLayer;
}

/** A network's layers, in the order in which data meets them. */
export interface Layers {
  readonly point: readonly HiddenLayer[];
  /** The length of the pooled vector. */
  readonly pooled: number;
  readonly steps?: NormLayer;
  readonly head: readonly HiddenLayer[];
  readonly output: DenseLayer;
}

/** The usual momentum of 0.99 would leave stale statistics after a short training. */
export const BATCH_NORM = { epsilon: 1e-3, momentum: 0.9 } as const;

export const POINTS_RANGE = { least: 2, most: 512 } as const;
export const CLASSES_RANGE = { least: 2, most: 10_000 } as const;

const PAPER = { pointUnits: [16, 32, 256], steps: false, headUnits: [256, 128], dropout: 0.7 } as const;

const VARIANTS: Record<Variant, Omit<Network, keyof NetworkSummary>> = {
  A: { ...PAPER, pooling: "average" },
  M: { ...PAPER, pooling: "maximum" },
  F: { ...PAPER, pooling: "flatten" },
  D: { pointUnits: [16, 32, 128], pooling: "average", steps: true, headUnits: [128, 64], dropout: 0.5 },
};

/**
 * The variant that a name stands for, if it is a TrajNet's.
 *
 * @example
 * variantOf("trajnet-a"); // "A"
 */
export function variantOf(name: string): Variant | undefined {
  return (Object.keys(VARIANTS) as Variant[]).find((variant) => nameOf(variant) === name);
}

const nameOf = (variant: Variant): string => `trajnet-${variant.toLowerCase()}`;

/**
 * Describes one member of the family.
 *
 * @example
 * describeNetwork({ variant: "A", classes: 19, points: 16 }).pooling; // "average"
 */
export function describeNetwork(options: { variant: Variant; classes: number; points: number }): Network {
  const { variant, classes, points } = options;
  if (!Object.hasOwn(VARIANTS, variant)) {
    throw new InputError(`variant is ${JSON.stringify(variant)}, where "A", "M", "F" or "D" was expected.`);
  }
  return {
    name: nameOf(variant),
    points: wholeNumber("points", points, POINTS_RANGE),
    classes: wholeNumber("classes", classes, CLASSES_RANGE),
    ...VARIANTS[variant],
  };
}

/**
 * Names and sizes a network's layers.
 *
 * @example
 * layersOf(describeNetwork({ variant: "A", classes: 19, points: 16 })).output; // { name: "output", inputs: 128, … }
 */
export function layersOf(network: Network): Layers {
  const point = chain("point", 2, network.pointUnits);
  const pooled = point[point.length - 1].units * (network.pooling === "flatten" ? network.points : 1);
  const steps = network.steps ? { name: "steps_norm", units: 2 * (network.points - 1) } : undefined;
  const head = chain("head", pooled + (steps?.units ?? 0), network.headUnits);
  const output = { name: "output", inputs: head[head.length - 1].units, units: network.classes };
  return { point, pooled, steps, head, output };
}

function chain(stage: string, inputs: number, widths: readonly number[]): HiddenLayer[] {
  return widths.map((units, i) => ({
    name: `${stage}${i + 1}`,
    inputs: i === 0 ? inputs : widths[i - 1],
    units,
    norm: { name: `${stage}${i + 1}_norm`, units },
  }));
}
