import type { NetworkSummary } from "../network.js";
import type { Model } from "./model.js";
import { readModel } from "./model-file.js";

/**
 * The model that a loader was given, as a file's bytes or as another classifier's `model`.
 *
 * @example
 * modelOf(classifier.toBytes()).labels;
 */
export function modelOf(source: Uint8Array | ArrayBuffer | Model<NetworkSummary>): Model<NetworkSummary> {
  return source && typeof source === "object" && "network" in source ? source : readModel(source);
}
