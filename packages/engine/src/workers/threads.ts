import { InputError, type JobOptions } from "@trajnet/preprocess";
import type { Model } from "../model/model.js";
import { buffersOf, type Job, type Reply, type Request, type Results } from "./jobs.js";

/** One runtime's worker, running `serve`. */
export interface Thread {
  post(request: Request, transfer: ArrayBuffer[]): void;
  /** An idle thread must not keep a process alive. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

export type StartThread = (onReply: (reply: Reply) => void, onCrash: (error: Error) => void) => Thread;

/** A place for one worker, which starts when it is first needed and again after it was stopped. */
interface Seat {
  thread?: Thread;
  model?: Model;
  onReply?: (reply: Reply) => void;
  fail?: (error: unknown) => void;
}

/** Runs jobs on a fixed number of workers, in the order in which they come. */
export class Threads {
  readonly #seats: Seat[];
  readonly #idle: Seat[];
  readonly #waiting: ((seat: Seat) => void)[] = [];
  #closed = false;

  constructor(
    private readonly start: StartThread,
    readonly count: number,
  ) {
    this.#seats = Array.from({ length: count }, () => ({}));
    this.#idle = [...this.#seats];
  }

  /** The job is made only when a worker is free, so that a long queue holds no packed copies. */
  async run<Kind extends Job["kind"]>(
    makeJob: () => Job & { kind: Kind },
    { model, onProgress, signal }: JobOptions & { readonly model?: Model },
  ): Promise<Results[Kind]> {
    const seat = this.#idle.pop() ?? (await new Promise<Seat>((resolve) => this.#waiting.push(resolve)));
    const abort = (): void => seat.fail?.(signal?.reason);
    try {
      if (this.#closed) throw closedError();
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      const request = { ...makeJob(), model: model === seat.model ? undefined : model };
      seat.model = model ?? seat.model;
      return (await this.#send(seat, request, onProgress)) as Results[Kind];
    } finally {
      signal?.removeEventListener("abort", abort);
      seat.thread?.setBusy?.(false);
      const next = this.#waiting.shift();
      if (next) next(seat);
      else this.#idle.push(seat);
    }
  }

  close(): void {
    this.#closed = true;
    for (const seat of this.#seats) seat.fail?.(closedError());
  }

  #send(seat: Seat, request: Request, onProgress: JobOptions["onProgress"]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      seat.fail = (error) => {
        seat.thread?.terminate();
        seat.thread = seat.model = undefined;
        reject(error);
      };
      seat.onReply = (reply) => {
        if ("result" in reply) resolve(reply.result);
        else if ("progress" in reply) onProgress?.(reply.progress);
        else reject(new (reply.isInputError ? InputError : Error)(reply.failure));
      };
      seat.thread ??= this.#startIn(seat);
      seat.thread.setBusy?.(true);
      seat.thread.post(request, buffersOf(request));
    });
  }

  /** A stopped worker's last messages may still arrive, and must not reach the job that follows it. */
  #startIn(seat: Seat): Thread {
    const thread: Thread = this.start(
      (reply) => seat.thread === thread && seat.onReply?.(reply),
      (error) => seat.thread === thread && seat.fail?.(error),
    );
    return thread;
  }
}

const closedError = (): Error => new Error("The worker pool is closed.");
