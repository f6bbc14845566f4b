// Counts the turning movements of a simulated junction from raw tracker rows, and writes the report.
import { mkdir, writeFile } from "node:fs/promises";
import { simulateDetections, toCsvFile } from "@trajnet/datasets";
import { countRows, countTraffic, renderReport, summarize } from "@trajnet/traffic";

// For files of your own, pass readDetections(["tracks.csv"]) from @trajnet/datasets/node.
const { batches, north, truth } = simulateDetections({ seconds: 3600, fps: 10 });
const count = await countTraffic(batches, {
  fps: 10,
  north,
  start: "2025-06-03T07:00",
  end: "08:00",
  timeZone: "America/Toronto",
});

await mkdir("out", { recursive: true });
await writeFile("out/counts.csv", toCsvFile(countRows(count)));
await writeFile("out/report.html", renderReport(count, { title: "A simulated junction" }));
console.log(`${summarize(count)}\nThe simulation sent ${truth.length} vehicles. Open out/report.html.`);
