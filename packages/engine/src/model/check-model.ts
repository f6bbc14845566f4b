import { InputError } from "@trajnet/preprocess";
import { PANEL } from "../kernels/arena.js";
import { CLASSES_RANGE, type Network, type NetworkSummary, POINTS_RANGE, variantOf } from "../network.js";
import { hasNovelty } from "../novelty/novelty.js";
import type { Preparation } from "../preparation.js";
import { weightShapes } from "../weights.js";
import type { Model } from "./model.js";
import { damaged } from "./safetensors.js";

const MAX_LAYERS = 8;
const UNITS_RANGE = { least: 1, most: 4096 };

const within = (value: number, { least, most }: { least: number; most: number }): boolean =>
  Number.isInteger(value) && value >= least && value <= most;

/** Checks that the parts of a model, as parsed from a file, agree with each other. */
export function checkModel(model: Model<NetworkSummary>): Model<NetworkSummary> {
  const { network, labels, preparation } = model;
  const sized = within(network?.points, POINTS_RANGE) && within(network.classes, CLASSES_RANGE);
  if (!sized || typeof network.name !== "string") throw damaged("it does not describe a network");
  if (!Array.isArray(labels) || labels.length !== network.classes || labels.some((text) => typeof text !== "string")) {
    throw damaged(`it does not name its ${network.classes} classes`);
  }
  if (preparation?.points !== network.points || !isScaling(preparation.scaling)) {
    throw damaged("it does not say how to prepare a track");
  }
  if (!hasNovelty(model.tensors, network.points)) throw damaged("it does not say what a normal track is");
  return model;
}

/**
 * Narrows a model to a TrajNet's, checking each tensor against the description. A baseline gets an `InputError`.
 *
 * @example
 * asTrajNet(readModel(bytes)).network.pooling; // "average"
 */
export function asTrajNet(model: Model<NetworkSummary>): Model {
  if (variantOf(model.network.name) === undefined) {
    const name = JSON.stringify(model.network.name);
    throw new InputError(`This model is a ${name} network, which runs on tfjs: load it with @trajnet/models.`);
  }
  const network = model.network as Network;
  if (!isRunnable(network)) throw damaged("it does not describe a TrajNet's layers");
  for (const [name, shape] of Object.entries(weightShapes(network))) {
    const found = model.tensors[name]?.shape;
    if (String(found) !== String(shape)) throw damaged(`${name} has shape [${found ?? ""}], not [${shape}]`);
  }
  return { ...model, network };
}

function isScaling(scaling: Preparation["scaling"] | undefined): boolean {
  if (scaling === "track") return true;
  return [scaling?.centre?.[0], scaling?.centre?.[1], scaling?.spread].every(Number.isFinite) && scaling?.spread !== 0;
}

/** The kernels hold a narrow point layer's activation pattern in one word, and pool whole panels of the last. */
function isRunnable({ pointUnits, headUnits, pooling }: Network): boolean {
  const isChain = (widths: readonly number[]): boolean =>
    Array.isArray(widths) &&
    within(widths.length, { least: 1, most: MAX_LAYERS }) &&
    widths.every((units) => within(units, UNITS_RANGE));
  return (
    isChain(pointUnits) &&
    isChain(headUnits) &&
    pointUnits.every((units, i) => (i < pointUnits.length - 1 ? units <= PANEL : units % PANEL === 0)) &&
    ["average", "maximum", "flatten"].includes(pooling)
  );
}
