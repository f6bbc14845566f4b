import { Option } from "commander";

export const TRAJNET_NAMES = ["trajnet-d", "trajnet-a", "trajnet-m", "trajnet-f"] as const;
export const NETWORK_NAMES = [...TRAJNET_NAMES, "rnn", "lstm", "cnn"] as const;

const BACKEND_NAMES = [
  "engine",
  "engine-webgpu",
  "tfjs-wasm",
  "tfjs-cpu",
  "tfjs-node",
  "tfjs-node-gpu",
  "tfjs-webgpu",
] as const;

export type BackendName = (typeof BACKEND_NAMES)[number];

export const backendOption = (): Option =>
  new Option(
    "--backend <name>",
    "where the network runs: by default engine, or tfjs-wasm for rnn, lstm and cnn",
  ).choices(BACKEND_NAMES);
