import { measureTime, runGrid, type Store } from "@trajnet/eval";
import type { JobOptions, Trajectory } from "@trajnet/preprocess";
import { type BackendClassifier, openBackend } from "../backends/open.js";
import type { BackendName } from "../backends/option.js";
import type { PaperFlags } from "../commands/paper.js";
import type { DataSet } from "./data-sets.js";
import { describeMachine } from "./machine.js";
import { backendFor, NETWORKS, type NetworkName, POINTS, titleOf } from "./names.js";
import { STATED_SIZES, statedSeconds } from "./stated.js";

/** A cell of Table 2. */
export interface TimingRow {
  readonly network: NetworkName;
  readonly points: number;
  readonly backend: BackendName;
  /** The median time for 9,500 prepared tracks. */
  readonly seconds: number;
  /** Fewer than 9,500 where `seconds` was scaled up from a sample. */
  readonly timedTracks: number;
  readonly repeats: number;
  /** The paper's seconds, on its GPU. */
  readonly paper: number | null;
}

export const TIMED_TRACKS = STATED_SIZES.cross.testTracks;
const REPEATS = 3;
const WARM_UP_TRACKS = 100;
/** Without --full, a network that needs longer than this for one pass is timed on the tracks that fit. */
const SHORT_PASS_SECONDS = 0.3;
/** Enough to keep a GPU busy, while the CNN's pictures stay near 80 MB. */
const TRACKS_AT_ONCE = 1900;
/** The engine's speed depends on its weights, so it times a trained network. That of tfjs does not. */
const ENGINE_TRAINING = { epochs: 3 };
const TFJS_TRAINING = { epochs: 1, batchSize: 20 };

/** Times each network at each M on CROSS. TrajNets also run on the baselines' backend, to compare like with like. */
export async function measureTimings(
  cross: DataSet,
  flags: PaperFlags,
  job: JobOptions & { readonly store: Store },
): Promise<TimingRow[]> {
  const { networks = NETWORKS, full = false } = flags;
  const backends = new Set(networks.map((network) => backendFor(network, flags.backend)));
  const shared = { part: "timing", fingerprint: cross.fingerprint, machine: describeMachine(), full };
  const grid = [...backends].flatMap((backend) =>
    networks
      .filter((network) => backendFor(network, backend) === backend)
      .flatMap((network) => (flags.points ?? POINTS).map((points) => ({ ...shared, backend, network, points }))),
  );
  const source = cross.test ?? cross.tracks;
  const tracks = Array.from({ length: TIMED_TRACKS }, (_, index) => source[index % source.length]);
  const done = await runGrid(
    grid,
    async ({ backend, network, points }): Promise<TimingRow> => {
      const classifier = await trainForTiming(cross.tracks, backend, { network, points });
      const timing = await time(classifier, tracks, full).finally(() => classifier.dispose?.());
      return { network, points, backend, ...timing, repeats: REPEATS, paper: statedSeconds(network, points) };
    },
    { ...job, describe: ({ network, points, backend }) => `${titleOf(network)} M = ${points} on ${backend}` },
  );
  return done.map(({ result }) => result);
}

async function trainForTiming(
  tracks: readonly Trajectory[],
  backend: BackendName,
  options: { network: NetworkName; points: number },
): Promise<BackendClassifier> {
  const { train } = await openBackend(backend, options.network);
  if (backend.startsWith("engine")) return train(tracks, { ...options, ...ENGINE_TRAINING });
  const oneOfEachClass = [...new Map(tracks.map((track) => [track.label, track])).values()];
  return train(oneOfEachClass, { ...options, ...TFJS_TRAINING });
}

async function time(
  classifier: BackendClassifier,
  tracks: readonly Trajectory[],
  full: boolean,
): Promise<Pick<TimingRow, "seconds" | "timedTracks">> {
  const inputs = classifier.prepare(tracks);
  const width = inputs.length / tracks.length;
  const secondsFor = async (count: number, options: { warmUps: number; repeats: number }): Promise<number> => {
    const { medianSeconds } = await measureTime(async (untimed) => {
      for (let from = 0; from < count; from += TRACKS_AT_ONCE) {
        const part = inputs.subarray(from * width, Math.min(count, from + TRACKS_AT_ONCE) * width);
        await (untimed(() => classifier.stage?.(part))?.() ?? classifier.predict(part));
      }
    }, options);
    return medianSeconds;
  };
  const fitting = Math.floor(SHORT_PASS_SECONDS / (await secondsFor(WARM_UP_TRACKS, { warmUps: 1, repeats: 1 })));
  const timedTracks = full ? tracks.length : Math.min(tracks.length, Math.max(1, fitting) * WARM_UP_TRACKS);
  // A slow network is warm after the few tracks above, and a quick one can afford a whole pass more.
  const seconds = await secondsFor(timedTracks, { warmUps: fitting > 1 ? 1 : 0, repeats: REPEATS });
  return { seconds: (seconds * tracks.length) / timedTracks, timedTracks };
}
