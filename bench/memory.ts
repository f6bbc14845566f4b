// The process's memory while ten million tracks are classified, each moved by its own random amount.
import { seededRandom } from "@trajnet/preprocess";
import { trained, unseenTracks } from "./harness/samples.js";
import { header, row } from "./harness/table.js";

const MARKS = [1e6, 2e6, 5e6, 1e7];

export async function run(): Promise<void> {
  const classifier = await trained({});
  const random = seededRandom(1);
  // Short tracks keep the run short; their moves carry them over the whole plane and far beyond the camera's view.
  const tracks = unseenTracks().map(({ id, xy }) => ({ id, xy: xy.filter((_, i) => i % 32 < 2) }));
  header("tracks classified", "resident MB");
  let done = 0;
  for (const mark of MARKS) {
    for (; done < mark; done += tracks.length) {
      for (const { xy } of tracks) {
        const move = [20 * random.normal(), 20 * random.normal()];
        for (let i = 0; i < xy.length; i++) xy[i] += move[i & 1];
      }
      classifier.classifyAll(tracks);
    }
    row(mark.toLocaleString("en"), Math.round(process.memoryUsage.rss() / 2 ** 20));
  }
}
