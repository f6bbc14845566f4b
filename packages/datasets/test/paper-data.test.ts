import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { loadCross, loadTraffic, loadVmt } from "@trajnet/datasets/node";
import { expect, onTestFinished, test } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { folderWith, plain, refusal } from "./files.js";
import { cells, matFile, matrix } from "./mat-writer.js";

/** Options that download from a local server, into an empty cache. */
async function serving(answer) {
  const requests = [];
  const server = createServer((request, response) => answer(response, requests[requests.push(request.url) - 1]));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, mirror: `http://127.0.0.1:${server.address().port}`, cacheDirectory: folderWith() };
}

const shape = ({ tracks, comparable }) => [tracks.length, new Set(tracks.map(({ label }) => label)).size, comparable];

dataTest("the three sets have the paper's sizes, from a folder or from their pinned copies", async () => {
  const download = await serving((response, url) => response.end(readFileSync(dataPath("paper", basename(url)))));
  for (const options of [{ directory: dataPath("paper") }, download, download]) {
    expect(shape(await loadVmt(options))).toEqual([1500, 15, true]);
    expect(shape(await loadTraffic(options))).toEqual([300, 11, true]);
    expect(shape(await loadCross(options))).toEqual([1900, 19, false]);
  }
  expect(download.requests).toHaveLength(3);
  expect(download.requests[2]).toBe(
    "/IsolationKernel/TIDKC/c2d4b29d01fcba621fe9128a6a76d3ed61abccf0/datasets/cross.mat",
  );

  writeFileSync(join(download.cacheDirectory, "TRAFFIC.mat"), "damaged");
  expect(shape(await loadTraffic(download))).toEqual([300, 11, true]);
});

test.each([
  ["an error status", /answered 503/, (response) => response.writeHead(503).end()],
  [
    "a cut connection",
    /could not be downloaded/,
    (response) => response.writeHead(200, { "content-length": 240_560 }).write("MATLAB", () => response.destroy()),
  ],
  ["wrong bytes", /SHA-256/, (response) => response.end(Buffer.alloc(240_560))],
  ["more bytes than the file has", /SHA-256/, (response) => response.write(Buffer.alloc(1e6))],
])("%s leaves no cache entry", async (_, message, answer) => {
  const options = await serving(answer);
  expect(await refusal(loadTraffic(options))).toMatch(message);
  expect(readdirSync(options.cacheDirectory)).toEqual([]);
});

const fourTracks = cells(
  [0, 1, 2, 3].map((i) =>
    matrix([
      [i, 2, 3],
      [4, 5, 6],
    ]),
  ),
);
const labelsOf = (tracks) => tracks.map(({ label }) => label).join();

test("CROSS loads from its makers' files, without the abnormal test tracks", async () => {
  const directory = folderWith({
    "train.mat": matFile({ tracks_train: fourTracks, labels_train: matrix([[1], [2], [1], [2]]) }),
    "test.mat": matFile({
      tracks: fourTracks,
      labels: matrix([
        [7, 7, 7, 7],
        [8, 8, 8, 8],
        [2, 1, 9, 1],
      ]),
      abnormal_offline: matrix([[0, 0, 1, 0]]),
    }),
  });
  const cross = await loadCross({ directory });
  expect([labelsOf(cross.tracks), labelsOf(cross.test), cross.comparable]).toEqual(["1,2,1,2", "2,1,1", true]);
  expect(plain(cross)[1].xy).toEqual([1, 4, 2, 5, 3, 6]);
});

test("TRAFFIC loads from its makers' file, and a folder without a set says so", async () => {
  const truth = matrix([
    [1, 5],
    [2, 5],
    [3, 6],
    [4, 6],
  ]);
  const directory = folderWith({ "traffic.mat": matFile({ tracks_traffic: fourTracks, truth }) });
  expect(labelsOf((await loadTraffic({ directory })).tracks)).toBe("5,5,6,6");
  expect(await refusal(loadVmt({ directory }))).toMatch(/does not hold CASIA_tjc.mat/);
});
