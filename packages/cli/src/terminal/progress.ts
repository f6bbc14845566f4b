import type { Progress } from "@trajnet/preprocess";

/** A job that ends sooner than this shows no bar, and a longer one is redrawn no more often. */
const REDRAW_MILLISECONDS = 100;
/** An estimate from less work than this is mostly start-up. */
const ESTIMATE_AFTER_SECONDS = 2;
const BAR_WIDTH = 24;
const ERASE_LINE = "\r\x1b[2K";

/** One line of progress that is redrawn in place. */
export interface ProgressBar {
  /** Pass this to a job as its `onProgress`. */
  update(progress: Progress): void;
  /** Erases the line, so that a message can be printed. The next update draws it again. */
  clear(): void;
}

/** A bar on standard error. It draws nothing unless that is a terminal. */
export function progressBar(stream: NodeJS.WriteStream = process.stderr): ProgressBar {
  let drawnAt = performance.now();
  let visible = false;
  let first: (Progress & { at: number }) | undefined;
  return {
    update(progress) {
      if (!stream.isTTY || process.env.TERM === "dumb") return;
      const now = performance.now();
      if (first?.task !== progress.task || progress.done < first.done) first = { ...progress, at: now };
      if (now - drawnAt < REDRAW_MILLISECONDS) return;
      const seconds = (now - first.at) / 1000;
      const rate = seconds < ESTIMATE_AFTER_SECONDS ? 0 : (progress.done - first.done) / seconds;
      // A line that wraps could not be erased.
      stream.write(ERASE_LINE + progressLine(progress, rate).slice(0, (stream.columns || 80) - 1));
      drawnAt = now;
      visible = true;
    },
    clear() {
      if (visible) stream.write(ERASE_LINE);
      visible = false;
    },
  };
}

/** Runs a job under a bar, and erases the bar however the job ends. */
export async function withProgress<Result>(
  job: (onProgress: ProgressBar["update"]) => Promise<Result>,
): Promise<Result> {
  const bar = progressBar();
  try {
    return await job(bar.update);
  } finally {
    bar.clear();
  }
}

function progressLine({ task, done, total, detail }: Progress, donePerSecond: number): string {
  if (!total) return [task, Math.floor(done).toLocaleString("en"), detail].filter(Boolean).join("  ");
  const share = Math.min(1, done / total);
  const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const left = donePerSecond > 0 && share < 1 && `${formatDuration((total - done) / donePerSecond)} left`;
  return [task, bar, `${Math.floor(100 * share)} %`, left, detail].filter(Boolean).join("  ");
}

/** "4 s", "12 min" or "1.5 h". */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${seconds < 10 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
