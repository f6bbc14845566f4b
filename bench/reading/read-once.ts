// Reads one input in a process of its own, so that the peak of memory is the reader's, and prints what that took.
import { createReadStream } from "node:fs";
import { createFeed } from "@trajnet/datasets";
import { readDetections, readTracks } from "@trajnet/datasets/node";

export interface Cost {
  readonly rows: number;
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

const [reader, path] = process.argv.slice(2);
const [start, startCpu] = [performance.now(), process.cpuUsage()];
let rows = 0;
if (reader === "readTracks") {
  for (const { xy } of (await readTracks(path)).tracks) rows += xy.length / 2;
} else if (reader === "readDetections") {
  for await (const { id } of readDetections(path, { fps: 10 })) rows += id.length;
} else {
  const feed = createFeed({ fps: 10 });
  for await (const chunk of createReadStream(path)) for (const { id } of feed.push(chunk)) rows += id.length;
}
const { user, system } = process.cpuUsage(startCpu);
const seconds = (performance.now() - start) / 1000;
const cost: Cost = {
  rows,
  seconds,
  cpuSeconds: (user + system) / 1e6,
  peakMegabytes: process.resourceUsage().maxRSS / 1024,
};
console.log(JSON.stringify(cost));
