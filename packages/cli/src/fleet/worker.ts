import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import { InputError } from "@trajnet/preprocess";
import { type Broker, LEASES_BUCKET } from "./broker.js";
import type { Camera } from "./follow.js";

const RENEWALS_A_LEASE = 4;

/** A camera that this worker holds the lease of. */
interface Held {
  revision: number;
  readonly stop: AbortController;
  readonly ended: Promise<void>;
}

type Follow = (camera: Camera, stop: AbortSignal) => Promise<void>;

/** Holds a fair share of the cameras, by one lease each. Whatever goes wrong, it lets go, and a later round takes over. */
export class Worker {
  readonly #broker: Broker;
  readonly #cameras: readonly Camera[];
  readonly #follow: Follow;
  readonly #id = randomUUID();
  /** Workers share with those that know the same cameras. */
  readonly #peers: string;
  readonly #held = new Map<string, Held>();
  #connected = true;

  constructor(broker: Broker, cameras: readonly Camera[], follow: Follow) {
    this.#broker = broker;
    this.#cameras = cameras;
    this.#follow = follow;
    const names = cameras.map(({ name }) => name).join();
    this.#peers = `worker.${createHash("sha256").update(names).digest("hex").slice(0, 16)}`;
  }

  async run(stop: AbortSignal): Promise<void> {
    const { connection, leaseMilliseconds } = this.#broker;
    void this.#watchConnection();
    while (!stop.aborted && !connection.isClosed()) {
      if (this.#connected) await this.#round().catch((error) => console.error(`NATS: ${error.message}. Trying again.`));
      await sleep(leaseMilliseconds / RENEWALS_A_LEASE, undefined, { signal: stop }).catch(() => "stopped");
    }
    await Promise.allSettled([...this.#held.keys()].map((name) => this.#release(name)));
    if (connection.isClosed())
      throw new InputError(`NATS closed the connection: ${(await connection.closed())?.message}.`);
    if (this.#connected) await this.#leave().catch(() => "It lapses by itself.");
  }

  async #watchConnection(): Promise<void> {
    for await (const status of this.#broker.connection.status()) {
      if (status.type === "error") console.error(`NATS: ${status.error.message}.`);
      if (status.type !== "disconnect" && status.type !== "reconnect") continue;
      this.#connected = status.type === "reconnect";
      console.error(this.#connected ? "Connected to NATS again." : "Lost the connection to NATS.");
      for (const name of this.#held.keys()) this.#drop(name);
    }
  }

  async #round(): Promise<void> {
    const { leases, jetStream } = this.#broker;
    await leases.put(`${this.#peers}.${this.#id}`, "");
    await Promise.all([...this.#held].map(([name, held]) => this.#renew(name, held)));
    const manager = await jetStream.jetstreamManager();
    const { state } = await manager.streams.info(`KV_${LEASES_BUCKET}`, { subjects_filter: this.#subject("*") });
    const share = Math.ceil(this.#cameras.length / Math.max(1, Object.keys(state.subjects ?? {}).length));
    await Promise.all([...this.#held.keys()].slice(share).map((name) => this.#release(name)));
    // Claiming gives way to the next renewal, however many cameras there are.
    const deadline = performance.now() + this.#broker.leaseMilliseconds / RENEWALS_A_LEASE;
    for (const camera of this.#cameras) {
      if (this.#held.size >= share || performance.now() > deadline) break;
      if (!this.#held.has(camera.name)) await this.#claim(camera);
    }
  }

  async #claim(camera: Camera): Promise<void> {
    const { name } = camera;
    const revision = await this.#broker.leases.create(`camera.${name}`, this.#id).catch(unlessTaken);
    if (revision === undefined) return;
    console.error(`Watching ${name}.`);
    const stop = new AbortController();
    const ended = this.#follow(camera, stop.signal)
      .catch((error) => void (stop.signal.aborted || console.error(`${name}: ${error.message}. Starting again.`)))
      .finally(() => this.#held.get(name)?.stop === stop && this.#drop(name));
    this.#held.set(name, { revision, stop, ended });
  }

  async #renew(name: string, held: Held): Promise<void> {
    const revision = await this.#broker.leases.update(`camera.${name}`, this.#id, held.revision).catch(unlessTaken);
    if (revision === undefined) this.#drop(name);
    else held.revision = revision;
  }

  /** Stops following a camera, and leaves its lease to lapse. */
  #drop(name: string): void {
    this.#held.get(name)?.stop.abort();
    if (this.#held.delete(name)) console.error(`No longer watching ${name}.`);
  }

  async #release(name: string): Promise<void> {
    const held = this.#held.get(name);
    this.#drop(name);
    await held?.ended;
    if (held) await this.#broker.leases.delete(`camera.${name}`, { previousSeq: held.revision }).catch(unlessTaken);
  }

  /** A deleted key would still be counted until its marker lapsed. */
  async #leave(): Promise<void> {
    const manager = await this.#broker.jetStream.jetstreamManager();
    await manager.streams.purge(`KV_${LEASES_BUCKET}`, { filter: this.#subject(this.#id) });
  }

  #subject(worker: string): string {
    return `$KV.${LEASES_BUCKET}.${this.#peers}.${worker}`;
  }
}

const WRONG_LAST_SEQUENCE = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
] as number[];

function unlessTaken(error: unknown): undefined {
  if (error instanceof JetStreamApiError && WRONG_LAST_SEQUENCE.includes(error.code)) return undefined;
  throw error;
}
