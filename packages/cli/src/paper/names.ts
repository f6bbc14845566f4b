import { type BackendName, NETWORK_NAMES } from "../backends/option.js";

/** In the order of Figures 5 to 7. */
export const DATA_SETS = ["cross", "traffic", "vmt"] as const;
export const NETWORKS = NETWORK_NAMES;
/** The paper's M. */
export const POINTS = [16, 32, 64, 128] as const;
export const PARTS = ["accuracy", "timing"] as const;

export type DataSetName = (typeof DATA_SETS)[number];
export type NetworkName = (typeof NETWORKS)[number];
export type Part = (typeof PARTS)[number];

export const isTrajNet = (network: NetworkName): boolean => network.startsWith("trajnet-");

/** A network's or a data set's name as the paper prints it: "TrajNet-A", "LSTM", "VMT". */
export const titleOf = (name: NetworkName | DataSetName): string => name.toUpperCase().replace("TRAJNET", "TrajNet");

/** The engine runs only TrajNets, so naming it leaves the baselines on their default. */
export function backendFor(network: NetworkName, wanted: BackendName = "engine"): BackendName {
  return isTrajNet(network) || wanted.startsWith("tfjs-") ? wanted : "tfjs-wasm";
}
