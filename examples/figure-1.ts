// The paper's Figure 1: a track of 26 points, then the same track resampled to 16, 32 and 64, in the gradient conversion.
import { mkdir, writeFile } from "node:fs/promises";
import { fromPoints, rasterize, resample } from "@trajnet/preprocess";
import { encode } from "fast-png";

const SIZE = 300;
const GAP = 6;

// A vehicle that slows for a turn and speeds up again, so that its own points are unevenly spaced.
const track = fromPoints(
  Array.from({ length: 26 }, (_, i) => {
    const time = (2 * i) / 25 - 1;
    const along = 0.4 * time + 0.6 * time ** 3;
    const bend = Math.hypot(along, 0.2);
    return [75 + 33 * (along - bend), 20 + 33 * (along + bend)];
  }),
);
const panels = [track, ...[16, 32, 64].map((points) => resample(track, { points }))].map((panel) =>
  rasterize(panel, { bounds: [0, 10, 85, 95], size: SIZE, markerRadius: 3 }),
);

const width = panels.length * (SIZE + GAP) - GAP;
const data = new Uint8Array(3 * width * SIZE).fill(255);
for (const [i, panel] of panels.entries()) {
  for (let row = 0; row < SIZE; row++) {
    data.set(panel.data.subarray(3 * SIZE * row, 3 * SIZE * (row + 1)), 3 * (row * width + i * (SIZE + GAP)));
  }
}
await mkdir("out", { recursive: true });
await writeFile("out/figure-1.png", encode({ width, height: SIZE, channels: 3, data }));
console.log("Wrote out/figure-1.png: the original track, then 16, 32 and 64 points.");
