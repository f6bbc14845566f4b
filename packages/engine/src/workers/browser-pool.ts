import { openPool, type Pool, type PoolOptions } from "./pool.js";
import { WORKER_SOURCE } from "./source.generated.js";

/**
 * Web workers, to train without freezing the page or to share a large batch. They start from a `blob:` address, which
 * a content security policy must allow in `worker-src`.
 *
 * @example
 * const classifier = await createPool().train(tracks, { onProgress: showProgress });
 */
export function createPool({ threads = navigator.hardwareConcurrency }: PoolOptions = {}): Pool {
  const script = new Blob(["const port = self;", WORKER_SOURCE], { type: "text/javascript" });
  return openPool((onReply, onCrash) => {
    const address = URL.createObjectURL(script);
    const worker = new Worker(address);
    URL.revokeObjectURL(address);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onCrash(new Error(message ?? "The page may not start a worker from a blob."));
    return { post: (request, transfer) => worker.postMessage(request, transfer), terminate: () => worker.terminate() };
  }, threads);
}
