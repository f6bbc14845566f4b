import { type JobOptions, type Progress, wholeNumber } from "@trajnet/preprocess";

/** How a list of jobs is run. */
export interface JobListOptions<Job> extends JobOptions {
  /** Names the whole list in progress events. */
  readonly task: string;
  readonly concurrency?: number;
  describe(job: Job): string;
  /** A job's share of the progress bar, in any unit: 1 by default. */
  readonly cost?: (job: Job) => number;
}

/**
 * Runs jobs, a few at once, and reports them as one. Results keep the jobs' order. The first failure stops the other
 * jobs, and is thrown once they have ended.
 */
export async function runJobs<Job, Result>(
  jobs: readonly Job[],
  run: (job: Job, options: Required<JobOptions>) => Promise<Result>,
  { task, concurrency = 1, describe, cost = () => 1, onProgress, signal }: JobListOptions<Job>,
): Promise<Result[]> {
  wholeNumber("concurrency", concurrency, { least: 1, most: 1024 });
  const failure = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failure.signal]) : failure.signal;
  const total = jobs.reduce((sum, job) => sum + cost(job), 0);
  const shares = jobs.map(() => 0);
  const report = (index: number, progress: Omit<Progress, "task">): void => {
    if (progress.total) shares[index] = Math.max(shares[index], (cost(jobs[index]) * progress.done) / progress.total);
    const detail = [describe(jobs[index]), progress.detail].filter(Boolean).join(", ");
    onProgress?.({ task, done: shares.reduce((sum, share) => sum + share, 0), total, detail });
  };

  const results: Result[] = [];
  const waiting = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, job] of waiting) {
      stop.throwIfAborted();
      results[index] = await run(job, { signal: stop, onProgress: (progress) => report(index, progress) });
      report(index, { done: 1, total: 1 });
    }
  };
  await Promise.all(Array.from({ length: concurrency }, () => work().catch((error) => failure.abort(error))));
  failure.signal.throwIfAborted();
  return results;
}
