import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { progressBar } from "../src/terminal/progress.js";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** What is written for a job that does a tenth of its work each second, and ends half way. */
function written(terminal) {
  const writes = [];
  const bar = progressBar({ ...terminal, write: (text) => writes.push(text) });
  for (let done = 0; done <= 5; done++) {
    for (const _ of [1, 2, 3]) bar.update({ task: "training", done, total: 10, detail: "loss 0.5" });
    vi.advanceTimersByTime(1000);
  }
  bar.clear();
  return writes;
}

test("a terminal gets one line with the share done and the time left, redrawn sparingly and erased at the end", () => {
  const writes = written({ isTTY: true, columns: 80 });
  expect(writes).toHaveLength(6);
  expect(writes.slice(-2)).toEqual([
    `\r\x1b[2Ktraining  ${"█".repeat(12)}${"░".repeat(12)}  50 %  5.0 s left  loss 0.5`,
    "\r\x1b[2K",
  ]);
});

test("the line never wraps", () => {
  expect(written({ isTTY: true, columns: 20 })[0].replace("\r\x1b[2K", "")).toHaveLength(19);
});

test("a pipe or a log gets nothing", () => {
  expect(written({ isTTY: false })).toEqual([]);
});
