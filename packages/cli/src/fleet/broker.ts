import {
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamClient,
  jetstreamManager,
  type StreamConfig,
} from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import { type NatsConnection, nanos } from "@nats-io/transport-node";
import { InputError } from "@trajnet/preprocess";

const HOUR = 3_600_000;
const LEASE_MILLISECONDS = 10_000;

export const ROWS_STREAM = "TRAJNET_ROWS";
export const LEASES_BUCKET = "trajnet-leases";
export const rowsSubject = (camera: string): string => `trajnet.rows.${camera}`;
export const eventsSubject = (camera: string, type: string): string => `trajnet.events.${camera}.${type}`;

/** The parts of JetStream that a fleet shares. */
export interface Broker {
  readonly connection: NatsConnection;
  readonly jetStream: JetStreamClient;
  readonly leases: KV;
  /** How long a lease lasts unless it is renewed. The server keeps this time, so workers' clocks need not agree. */
  readonly leaseMilliseconds: number;
  readonly checkpoints: KV;
}

/** Makes whichever streams and buckets are missing. Those that exist keep their own limits and replicas. */
export async function openBroker(connection: NatsConnection): Promise<Broker> {
  try {
    const manager = await jetstreamManager(connection);
    const ensure = (config: Partial<StreamConfig> & { name: string }) =>
      manager.streams.info(config.name).catch((error) => {
        const missing = error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound;
        return missing ? manager.streams.add(config) : Promise.reject(error);
      });
    await ensure({ name: ROWS_STREAM, subjects: [rowsSubject("*")], max_age: nanos(24 * HOUR) });
    await ensure({ name: "TRAJNET_EVENTS", subjects: [eventsSubject("*", "*")], duplicate_window: nanos(2 * HOUR) });
    const buckets = new Kvm(connection);
    const leases = await buckets.create(LEASES_BUCKET, { ttl: LEASE_MILLISECONDS });
    const checkpoints = await buckets.create("trajnet-checkpoints");
    const leaseMilliseconds = (await leases.status()).ttl;
    if (leaseMilliseconds === 0) throw new Error(`the bucket ${LEASES_BUCKET} has no time to live`);
    return { connection, jetStream: manager.jetstream(), leases, leaseMilliseconds, checkpoints };
  } catch (error) {
    throw new InputError(`JetStream can't be used on this server: ${(error as Error).message}.`);
  }
}
