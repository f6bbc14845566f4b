import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readDetections } from "@trajnet/datasets";
import { readDetections as readDetectionsAt, readTracks } from "@trajnet/datasets/node";
import { describe, expect, test } from "vitest";
import { column, file, folderWith, plain, refusal } from "./files.js";

const video = (...frames) => `frame,id,x,y\n${frames.map((frame) => `${frame},1,${frame},0\n`).join("")}`;
const timed = (...times) => `time,id,x,y\n${times.map((time) => `${time},1,0,0\n`).join("")}`;
const study = (files, options) =>
  readDetections(
    Object.entries(files).map(([name, text]) => file(text, name)),
    options,
  );
const SEVEN = Date.UTC(2024, 4, 14, 7) / 1000;

describe("a study's timeline", () => {
  test("files start at the times in their names, in whatever order they are given", async () => {
    const rows = study(
      { "cam_2024-05-14_07-15-00.csv": video(0, 10), "cam_20240514T070000.csv": video(10, 20) },
      { fps: 10 },
    );
    expect(await column(rows, "t")).toEqual([1, 2, 900, 901].map((seconds) => SEVEN + seconds));
    expect(await rows.survey()).toMatchObject({
      clock: "local",
      rows: 4,
      periods: [{ start: SEVEN }, { start: SEVEN + 900 }],
    });
  });

  test("frames that run on from file to file are not shifted twice", async () => {
    const files = { "2024-05-14_07-00.csv": video(0, 8999), "2024-05-14_07-15.csv": video(9000, 9010) };
    expect((await column(study(files, { fps: 10 }), "t")).at(-1)).toBe(SEVEN + 901);
    expect(await column(study(files, { consecutive: true }), "frame")).toEqual([0, 8999, 9000, 9010]);
  });

  test.each([0, 1])("consecutive files that count from %i follow one another without a gap", async (from) => {
    const files = { "b.csv": video(from, from + 1), "a.csv": video(from, from + 1) };
    expect(await column(study(files, { consecutive: true }), "frame")).toEqual(
      [0, 1, 2, 3].map((frame) => from + frame),
    );
    expect(await column(study(files, { consecutive: true, fps: 1 }), "t")).toEqual(
      [0, 1, 2, 3].map((frame) => from + frame),
    );
  });

  test("files never overlap silently", async () => {
    const survey = (files, options) => refusal(study(files, options).survey());
    expect(await survey({ "a.csv": video(1, 2), "b.csv": video(1, 2) }, { fps: 10 })).toMatch(
      /a.csv and b.csv overlap.*--consecutive/,
    );
    expect(await survey({ "2024-05-14_07-00.csv": video(1), "2024-05-14_07-15.csv": video(1) })).toMatch(/--fps/);
    expect(await survey({ a: timed(SEVEN, SEVEN + 60), b: timed(SEVEN + 30) })).toMatch(/overlap.*one camera/);
    expect(await survey({ a: timed(SEVEN), b: timed(5) })).toMatch(/do not keep time in the same way/);
  });

  test("rows in the order of their ids come in the order of time, each with its own values", async () => {
    const rows = study({ a: "id,frame,x,y,class\na,1,10,0,car\na,3,30,0,car\nb,2,20,0,bus\nb,3,31,0,bus" });
    expect([await column(rows, "x"), await column(rows, "class")]).toEqual([
      [10, 20, 30, 31],
      ["car", "bus", "car", "bus"],
    ]);
  });

  test("the hour that autumn repeats keeps its order", async () => {
    const times = await column(study({ a: timed("2024-10-27 02:30", "2024-10-27 02:59", "2024-10-27 02:00") }), "t");
    expect(times.map((time) => (time - times[0]) / 60)).toEqual([0, 29, -30]);
  });

  test("a study too large to keep is read again, and its skipped rows are counted once", async () => {
    const folder = folderWith({
      "a.csv.gz": gzipSync(`frame,id,x,y\n0,,0,0\n${"1,7,2,3\n".repeat(300_000)}`, { level: 1 }),
    });
    const rows = readDetectionsAt(folder);
    for (const _ of [1, 2]) {
      let count = 0;
      for await (const { id } of rows) count += id.length;
      expect(count).toBe(300_000);
    }
    expect((await rows.survey()).skippedRows).toBe(1);
  });

  test("a large file in the order of its ids is sorted in stretches, and loses no row at their edges", async () => {
    const frames = Array.from({ length: 801 }, (_, frame) => frame);
    const tracks = Array.from({ length: 2000 }, (_, id) =>
      frames.map((frame) => `${id},${frame},${frame},${id}\n`).join(""),
    );
    let [rows, misplaced] = [0, 0];
    for await (const { frame, x, y } of study({ a: `id,frame,x,y\n${tracks.join("")}` })) {
      for (let i = 0; i < x.length; i++, rows++) if (frame[i] !== x[i] || 2000 * x[i] + y[i] !== rows) misplaced++;
    }
    expect([rows, misplaced]).toEqual([801 * 2000, 0]);
  });

  test("reading reports its progress, and stops when it is told to", async () => {
    const controller = new AbortController();
    const onProgress = ({ done, total }) => controller.abort(new Error(`${done} of ${total}`));
    const folder = folderWith({ "a.csv": video(1), "b.csv": video(2) });
    await expect(readTracks(folder, { onProgress, signal: controller.signal })).rejects.toThrow("21 of 42");
  });
});

describe("folders and labels", () => {
  test("a folder holds one file for each track, under its label", async () => {
    const folder = folderWith({
      "left/10.csv": "x,y\n5,6\n",
      "left/9.csv": "x,y\n1,2\n3,4\n",
      "right/9.txt.gz": gzipSync("7 8\n"),
      "right/frame.jpg": "not tracks",
      ".hidden/1.csv": "not tracks",
    });
    expect(plain(await readTracks(folder))).toEqual([
      { id: "left/9", xy: [1, 2, 3, 4], label: "left" },
      { id: "left/10", xy: [5, 6], label: "left" },
      { id: "right/9", xy: [7, 8], label: "right" },
    ]);
  });

  test("equal ids in unrelated files stay apart, and a file named twice is read once", async () => {
    const folder = folderWith({ "a.csv": video(1, 2), "b.csv": video(1, 2) });
    const { tracks, notes } = await readTracks([folder, join(folder, "a.csv")]);
    expect(tracks.map(({ id, label }) => [id, label])).toEqual([
      ["1", undefined],
      ["1", undefined],
    ]);
    expect(notes).toEqual([expect.stringMatching(/overlap in time/)]);
  });

  test("a stray table of numbers beside a tracker's files is named", async () => {
    const { notes } = await readTracks(folderWith({ "a.csv": video(1, 2), "calibration.txt": "0.5 0.1\n0.2 0.9\n" }));
    expect(notes).toEqual([expect.stringMatching(/calibration.txt has no track id column, unlike .*a.csv/)]);
  });

  test("files in different kinds of coordinates are not mixed", async () => {
    const folder = folderWith({ "a.csv": video(1), "b.csv": "id,lon,lat\n1,10,45" });
    expect(await refusal(readTracks(folder))).toMatch(
      /b.csv is in longitude and latitude, but .*a.csv is in plain x and y/,
    );
  });

  const labelled = async (labels, files = { "a.csv": "id,x,y\n1,0,0\n1,0,1\n=2,0,0\n3,0,0" }) => {
    const folder = folderWith({ ...files, "labels.csv": labels });
    const { tracks, notes } = await readTracks(folder, { labels: join(folder, "labels.csv") });
    return [...tracks.map(({ label }) => label), ...notes.map((note) => note.replace(/.*labels.csv/, ""))];
  };

  test.each([
    "id,label,confidence,novelty\n1,a,0.9,0.1\n'=2,b,0.9,0.1\n3,a,1,0\n",
    "\uFEFFID;Cluster\r\n3;a\r\n=2;b\r\n1,0;a\r\n",
    "1\ta\n=2\tb\n3\ta",
  ])("labels come from the file %j", async (labels) => {
    expect(await labelled(labels)).toEqual(["a", "b", "a"]);
  });

  test("what a file of labels leaves open is said", async () => {
    expect(await labelled("id,label\n1,a\n9,b")).toEqual([
      "a",
      undefined,
      undefined,
      ': no track has 1 of its ids, such as "9".',
      " gives no label to 2 of the 3 tracks.",
    ]);
    expect(await refusal(labelled("id,label\n8,a"))).toMatch(/No id in .* belongs to a track/);
    expect(await refusal(labelled("id,label\n1,a\n1,b"))).toMatch(/2 rows for the id "1", which one track has/);
  });

  test("tracks that share an id take its labels in order", async () => {
    const files = { "a.csv": "id,x,y\n1,0,0", "b.csv": "id,x,y\n1,0,0" };
    expect((await labelled("id,label\n1,a\n1,b", files)).slice(0, 2)).toEqual(["a", "b"]);
    expect(await refusal(labelled("id,label\n1,a", files))).toMatch(/one row for the id "1", which 2 tracks have/);
  });

  test("with occurrences, the rows of a shared id may be sorted or deleted", async () => {
    const files = { "a.csv": "id,x,y\n1,0,0", "b.csv": "id,x,y\n1,0,0" };
    const labelsFrom = async (rows) => (await labelled(`id,label,occurrence\n${rows}`, files)).slice(0, 2);
    expect(await labelsFrom("1,b,2\n1,a,1")).toEqual(["a", "b"]);
    expect(await labelsFrom("1,b,2")).toEqual([undefined, "b"]);
    expect(await refusal(labelsFrom("1,b,3"))).toMatch(/occurrence 3 of the id "1"/);
    expect(await refusal(labelsFrom("1,a,1\n1,b,1"))).toMatch(/occurrence 1 of the id "1"/);
  });

  test("a table of labels may call the id what the tracks' file does", async () => {
    const folder = folderWith({ "a.csv": "sample,x,y\n1,0,0\n2,0,0", "labels.csv": ",digit,sample\n0,7,2\n1,9,1" });
    const options = { columns: { id: "sample" }, labels: join(folder, "labels.csv") };
    const { tracks } = await readTracks(join(folder, "a.csv"), options);
    expect(tracks.map(({ label }) => label)).toEqual(["9", "7"]);
  });

  test("a missing file and an empty folder each get one sentence", async () => {
    const folder = folderWith();
    expect(await refusal(readTracks(join(folder, "a.csv")))).toMatch(
      /a.csv cannot be read: there is no such file or folder\.$/,
    );
    expect(await refusal(readTracks(folder))).toMatch(/has no track files/);
  });
});
