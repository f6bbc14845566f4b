import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "@trajnet/preprocess";

const HEADINGS = { east: [1, 0], north: [0, 1], west: [-1, 0] };

/** Writes a CSV of noisy straight tracks through one point, labelled by heading, and gives its path. */
export function writeTracks(folder, name, { tracks = 60, seed = 1, noise = 2, labelOf = (label, _id) => label } = {}) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: tracks }, (_, id) => {
    const [heading, [dx, dy]] = Object.entries(HEADINGS)[id % 3];
    const near = (value) => (value + noise * random.normal()).toFixed(2);
    return [-2, -1, 0, 1, 2].map(
      (i) => `${id},${near(300 + 50 * i * dx)},${near(200 + 50 * i * dy)},${labelOf(heading, id)}\n`,
    );
  });
  const path = join(folder, name);
  writeFileSync(path, `id,x,y,label\n${rows.flat().join("")}`);
  return path;
}

/** Matches a command that ended as a user's mistake should: status 2, and one line that holds `text`. */
export const refusal = (text) => ({
  status: 2,
  stdout: "",
  stderr: {
    asymmetricMatch: (stderr) => stderr.includes(text) && stderr.trimEnd().split("\n").length === 1,
    toString: () => text,
  },
});
