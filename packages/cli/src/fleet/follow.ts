import { headers } from "@nats-io/transport-node";
import { createFeed } from "@trajnet/datasets";
import { isInputError } from "@trajnet/preprocess";
import { type LiveEvent, QUIET_SECONDS, type Site, type WatchCheckpoint, watchTraffic } from "@trajnet/traffic";
import type { WatchFlags } from "../commands/watch.js";
import { readOptionsOf } from "../files/read.js";
import { type Broker, eventsSubject, ROWS_STREAM, rowsSubject } from "./broker.js";

/** Marks an empty message that a worker put among a quiet camera's rows, so that a replay lets time pass just as it did. */
const TICK_HEADER = "Trajnet-Tick";
const TICK_MILLISECONDS = 5000;
const MESSAGES_AHEAD = 500;
const REPEAT_MILLISECONDS = 60_000;

/** What the checkpoint bucket holds for a camera. */
interface Saved {
  readonly watcher?: WatchCheckpoint;
  /** The feed's first lines, from which a new reader learns its columns. */
  readonly opening: string;
}

export interface Camera {
  readonly name: string;
  readonly site: Site;
}

/**
 * Turns one camera's rows into events until `stop`, from its last checkpoint on. Events go out before the checkpoint
 * that covers them, so a crash can only make some go out again, and JetStream drops those by their ids.
 */
export async function follow(
  { name, site }: Camera,
  broker: Broker,
  flags: WatchFlags,
  stop: AbortSignal,
): Promise<void> {
  const { jetStream, checkpoints } = broker;
  const entry = await checkpoints.get(name);
  const saved: Saved = entry?.operation === "PUT" ? entry.json() : { opening: "" };
  const { state } = await (await jetStream.jetstreamManager()).streams.info(ROWS_STREAM);
  // A stream that was deleted and made again numbers its messages afresh.
  const resume = (saved.watcher?.position ?? 0) <= state.last_seq ? saved.watcher : undefined;
  let opening = resume ? saved.opening : "";
  let position = 0;
  const report = reporter(name);
  const notice = (text: string) => position > (resume?.position ?? 0) && report(text);
  const watcher = await watchTraffic(site, { ...flags, camera: name, resume, onNotice: notice });
  const newFeed = () =>
    createFeed({ ...readOptionsOf(flags), fps: flags.fps ?? site.fps, name: "its feed", onSkip: notice });
  let feed = newFeed();
  feed.message(opening);

  let hasRows = resume !== undefined;
  let rowsAt = performance.now();
  const read = (text: string, receipt: { arrival: number; position: number }): LiveEvent[] => {
    try {
      const batches = feed.message(text);
      const events = watcher.push(batches, receipt);
      if (!hasRows) opening = openingOf(opening, text);
      if (batches.length > 0) [hasRows, rowsAt] = [true, performance.now()];
      return events;
    } catch (error) {
      // A message that can never be read must not block those behind it.
      if (!isInputError(error)) throw error;
      notice(`Skipped message ${position}. ${error.message}`);
      if (!hasRows) feed = newFeed();
      return [];
    }
  };

  const consumer = await jetStream.consumers.get(ROWS_STREAM, {
    filter_subjects: rowsSubject(name),
    opt_start_seq: resume?.replayFrom ?? 1,
  });
  const messages = await consumer.consume({ max_messages: MESSAGES_AHEAD });
  const ticker = setInterval(() => {
    if (!hasRows || performance.now() - rowsAt < 1000 * QUIET_SECONDS || broker.connection.isClosed()) return;
    const tick = headers();
    tick.set(TICK_HEADER, "1");
    broker.connection.publish(rowsSubject(name), "", { headers: tick });
  }, TICK_MILLISECONDS);
  const end = () => {
    clearInterval(ticker);
    messages.stop();
  };
  stop.addEventListener("abort", end);
  try {
    if (stop.aborted) return;
    for await (const message of messages) {
      if (stop.aborted) return;
      position = message.seq;
      const receipt = { arrival: message.time.getTime() / 1000, position };
      const events = message.headers?.has(TICK_HEADER) ? watcher.tick(receipt) : read(message.string(), receipt);
      if (events.length === 0) continue;
      for (const event of events) {
        // A header holds only plain ASCII, and a tracker's ids may hold anything.
        const msgID = encodeURI(Buffer.from(event.id).toString());
        await jetStream.publish(eventsSubject(name, event.type), JSON.stringify(event), { msgID });
      }
      await checkpoints.put(name, JSON.stringify({ watcher: watcher.checkpoint(), opening } satisfies Saved));
    }
  } finally {
    end();
    consumer.delete().catch(() => "The server removes it by itself, a little later.");
  }
}

/** A header may come in a message of its own, so the line before a message's first two is kept too. */
function openingOf(before: string, text: string): string {
  const lines = (some: string) => some.split(/\r?\n/).filter((line) => line.trim() !== "");
  return [...lines(before).slice(-1), ...lines(text).slice(0, 2)].join("\n");
}

/** Says the same thing, numbers apart, once a minute at most, so that one camera can't drown the log of all the others. */
function reporter(camera: string): (text: string) => void {
  let last = { gist: "", at: 0 };
  return (text) => {
    const next = { gist: text.replace(/\d+/g, ""), at: performance.now() };
    if (next.gist === last.gist && next.at - last.at < REPEAT_MILLISECONDS) return;
    last = next;
    console.error(`${camera}: ${text}`);
  };
}
