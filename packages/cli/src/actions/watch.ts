import { basename, dirname, resolve } from "node:path";
import type { Readable } from "node:stream";
import { createFeed } from "@trajnet/datasets";
import { InputError } from "@trajnet/preprocess";
import { type LiveEvent, watchTraffic } from "@trajnet/traffic";
import type { WatchFlags } from "../commands/watch.js";
import { print } from "../files/output.js";
import { readOptionsOf } from "../files/read.js";
import { readSite } from "../files/site.js";
import { stopSignal } from "../terminal/stop-signal.js";

const TICK_MILLISECONDS = 1000;

export async function watch(flags: WatchFlags): Promise<void> {
  if (flags.site === undefined)
    throw new InputError("Give --site with a site.json from trajnet count, or --nats and --sites.");
  const site = await readSite(flags.site);
  const { camera = cameraOf(flags.site), fps = site.fps } = flags;
  const watcher = await watchTraffic(site, { ...flags, camera, onNotice: console.error });
  const feed = createFeed({ ...readOptionsOf(flags), fps, name: "Standard input", onSkip: console.error });
  const stop = stopSignal();

  // Nothing is read while events wait to be written, so a slow reader slows the tracker and loses nothing.
  async function* events(): AsyncGenerator<LiveEvent[]> {
    for await (const chunk of chunksOrPauses(process.stdin, stop)) {
      const batches = chunk && feed.push(chunk);
      if (batches) yield watcher.push(batches);
      if (!batches?.length) yield watcher.tick();
    }
    // After Ctrl-C, the last line may be only half there.
    const rest = stop.aborted ? [] : feed.end();
    if (rest.length > 0) yield watcher.push(rest);
    yield watcher.finish();
  }
  async function* lines(): AsyncGenerator<string> {
    for await (const some of events())
      if (some.length > 0) yield some.map((event) => `${JSON.stringify(event)}\n`).join("");
  }
  await print(lines());
}

/** `sites/elm.json` and `elm/site.json` are both the camera `elm`. */
function cameraOf(path: string): string {
  const name = basename(path, ".json");
  return name === "site" ? basename(dirname(resolve(path))) || name : name;
}

/** Gives what a stream holds as it comes, and null after each second of waiting in vain. */
async function* chunksOrPauses(input: Readable, stop: AbortSignal): AsyncGenerator<Buffer | null> {
  let wake = (): void => {};
  for (const event of ["readable", "end", "error"]) input.on(event, () => wake());
  stop.addEventListener("abort", () => wake());
  try {
    while (!stop.aborted && !input.readableEnded) {
      if (input.errored) throw new InputError(`Standard input can't be read: ${input.errored.message}.`);
      const chunk: Buffer | null = input.read();
      if (chunk) {
        yield chunk;
        continue;
      }
      const inVain = await new Promise<boolean>((done) => {
        // A process that was suspended finds its timer due and its input waiting, and must read first.
        const timer = setTimeout(() => setImmediate(done, true), TICK_MILLISECONDS);
        wake = () => {
          clearTimeout(timer);
          done(false);
        };
      });
      if (inVain) yield null;
    }
  } finally {
    input.destroy();
  }
}
