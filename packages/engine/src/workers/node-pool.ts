import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { openPool, type Pool, type PoolOptions } from "./pool.js";
import { WORKER_SOURCE } from "./source.generated.js";

/**
 * Worker threads for Node, to train several models at once or to share a large batch. Idle workers let the process end.
 *
 * @example
 * const pool = createPool();
 * const classifier = await pool.load(modelBytes);
 * await classifier.classifyAll(tracks);
 */
export function createPool({ threads = availableParallelism() }: PoolOptions = {}): Pool {
  const source = `const port = require("node:worker_threads").parentPort;${WORKER_SOURCE}`;
  return openPool((onReply, onCrash) => {
    // The script needs none of this process's flags, and `--input-type=module` would break it.
    const worker = new Worker(source, { eval: true, execArgv: [] }).on("message", onReply).on("error", onCrash);
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }, threads);
}
