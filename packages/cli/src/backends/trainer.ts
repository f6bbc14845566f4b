import { availableParallelism } from "node:os";
import { type Backend, openBackend } from "./open.js";
import type { BackendName } from "./option.js";

/** A backend for many trainings. The engine's run side by side on worker threads. */
export interface Trainer extends Pick<Backend, "name" | "train"> {
  /** How many trainings are worth starting at once. */
  readonly concurrency: number;
  close(): void;
}

interface TrainerFlags {
  readonly backend?: BackendName;
  readonly network?: string;
  readonly protocol?: string;
  readonly threads?: number;
}

export async function openTrainer(flags: TrainerFlags, trainings: number): Promise<Trainer> {
  const { name, train } = await openBackend(flags.backend, flags.network);
  const threads = Math.min(trainings, flags.threads ?? threadsFor(trainings, availableParallelism()));
  // The paper's protocol looks at every step, which only the calling thread can.
  if (name !== "engine" || threads === 1 || flags.protocol === "paper")
    return { name, train, concurrency: 1, close() {} };
  const pool = (await import("@trajnet/engine/node")).createPool({ threads });
  return { name, train: pool.train, concurrency: threads, close: pool.close };
}

/**
 * Five equal trainings on two threads take three rounds, with a core idle in the last. On three threads, which share the
 * two cores, they take two and a half.
 */
function threadsFor(trainings: number, cores: number): number {
  return Math.ceil(trainings / Math.max(1, Math.floor(trainings / cores)));
}
