import { readTracks } from "@trajnet/datasets/node";
import { expect, test } from "vitest";
import { folderWith, plain, read, refusal } from "./files.js";

const json = (value, options, name = "site.json") => read(JSON.stringify(value), options, name);
const sizes = ({ tracks }) => tracks.map(({ id, xy }) => [id, xy.length / 2]);

test("Ultralytics frames sort as numbers, and a row may lack its id", async () => {
  const trackSet = await readTracks(
    folderWith({
      "labels/road_10.txt": "2 0.75 0.5 0.1 0.25 0.9 1\n",
      "labels/road_9.txt": "2 0.5 0.5 0.1 0.25 0.9 1\n2 0.1 0.1 0.1 0.1 1\n",
      "labels/road_8.txt": "",
    }),
    { fps: 10 },
  );
  expect(plain(trackSet)).toEqual([{ id: "1", xy: [0.5, 0.625, 0.75, 0.625], t: [0.9, 1] }]);
  expect(trackSet).toMatchObject({ format: "Ultralytics", skipped: [{ reason: "no track id", count: 1 }] });
  expect(trackSet.skipped[0].first).toMatch(/road_9.txt, line 2$/);
});

test("Ultralytics' sixth value is an id where it is whole, and a confidence where it is not", async () => {
  expect(sizes(await readTracks(folderWith({ "v_1.txt": "2 0.5 0.5 0.1 0.1 4\n2 0.5 0.5 0.1 0.1\n" })))).toEqual([
    ["4", 1],
  ]);
  expect(await refusal(readTracks(folderWith({ "v_1.txt": "2 0.5 0.5 0.1 0.1 0.9\n" })))).toMatch(
    /run a tracker first/,
  );
});

test.each([
  ["1.0", "2020-01-01 00:00:00.500000", [100, 215]],
  ["1.1", "2020-01-01 00:00:00.500000", [120, 230]],
  ["1.2", 1577836800.5, [120, 230]],
])("OpenTrafficCam %s places its boxes and times by its version", async (otdet_version, occurrence, xy) => {
  const detections = [{ class: "car", x: 100, y: 200, w: 40, h: 30, frame: 1, occurrence, "track-id": 5 }];
  const trackSet = await json({ metadata: { otdet_version }, data: { detections } }, {}, "site.ottrk");
  expect(plain(trackSet)).toEqual([{ id: "5", xy, t: [1577836800.5] }]);
  expect(plain(await json({ data: { detections }, metadata: { otdet_version } }))).toEqual(plain(trackSet));
});

test("SUMO keeps its ids to the letter, and a person apart from a vehicle", async () => {
  const trackSet = await read(`<?xml version="1.0"?><fcd-export><timestep time="0.00"/><timestep time="1.00">
    <vehicle id="1.0" x="1" y="2" type="bus"/><vehicle id="1" x="3" y="4"/><person id="1" x="5" y="6"/>
    </timestep><timestep time="2.00"><vehicle id="1.0" x="7" y="8"/><vehicle id="1" x=`);
  expect(sizes(trackSet)).toEqual([
    ["1.0", 2],
    ["1", 1],
    ["1 (person)", 1],
  ]);
  expect(trackSet).toMatchObject({
    space: { kind: "map", unit: "metre" },
    skipped: [{ reason: "XML that is cut off" }],
  });
});

test("GPX tracks join their segments, and one without times is kept beside one with them", async () => {
  const point = (lat, time = "") =>
    `<trkpt lat="${lat}" lon="10">${time && `<time>2024-03-04T${time}Z</time>`}</trkpt>`;
  const { tracks } =
    await read(`<gpx><trk><name>run</name><trkseg>${point(45, "10:00:00")}</trkseg><trkseg>${point(45.001, "18:00:00")}</trkseg></trk>
    <trk><name>run</name><trkseg>${point(45)}</trkseg></trk></gpx>`);
  expect(tracks.map(({ id, t }) => [id, t?.length])).toEqual([
    ["run", 2],
    ["run (2)", undefined],
  ]);
  expect(tracks[0].xy[3] - tracks[0].xy[1]).toBeCloseTo(111.13, 2);
});

const feature = (type, coordinates, properties) => ({ type: "Feature", geometry: { type, coordinates }, properties });

test("GeoJSON lines are tracks, with their labels and times", async () => {
  const line = [
    [10, 45],
    [10.001, 45, 120],
  ];
  const trackSet = await json({
    type: "FeatureCollection",
    features: [
      feature("LineString", line, {
        id: "a",
        label: "east",
        coordTimes: ["1970-01-01T00:00:01Z", "1970-01-01T00:00:03Z"],
      }),
      feature("MultiLineString", [line, line], null),
      feature("Polygon", [line], {}),
    ],
  });
  expect(sizes(trackSet)).toEqual([
    ["a", 2],
    ["2", 4],
  ]);
  expect(plain(trackSet)[0]).toMatchObject({
    label: "east",
    t: [1, 3],
    xy: [0, 0, expect.closeTo(78.85, 2), expect.closeTo(0, 2)],
  });
  expect(trackSet.skippedRows).toBe(1);
});

test("GeoJSON points are rows, and a lone line needs no collection", async () => {
  const features = ["a", "b", "a"].map((trip_id, time) => feature("Point", [10, 45], { trip_id, time }));
  expect(sizes(await json({ type: "FeatureCollection", features }))).toEqual([
    ["a", 2],
    ["b", 1],
  ]);
  expect(
    sizes(
      await json({
        type: "LineString",
        coordinates: [
          [10, 45],
          [11, 45],
        ],
      }),
    ),
  ).toEqual([["1", 2]]);
});

test("GeoJSON that is cut off, or in a projected system, is refused", async () => {
  const whole = { type: "FeatureCollection", features: [feature("Point", [10, 45], { id: 1 })] };
  expect(await refusal(read(JSON.stringify(whole).slice(0, -2)))).toMatch(/cut off/);
  expect(await refusal(json({ crs: { properties: { name: "EPSG:25832" } }, ...whole }))).toMatch(
    /own coordinate system/,
  );
});

test.each([
  ["lines", (rows) => rows.join("\n")],
  ["lines under a comment", (rows) => `# run 4\n${rows.join("\r\n")}\r\n`],
  ["an array", (rows) => `[${rows.join(",\n")}]`],
  ["an indented array", (rows) => `[\n  ${rows.join(",\n  ")}\n]`],
  ["a list under a key", (rows) => `{"detections": [${rows}]}`],
])("JSON rows as %s keep long ids apart, and may leave out a key", async (_, write) => {
  const rows = ['{"x":0,"y":0}', '{"id":1234567890123456789,"x":1,"y":2}', '{"id":1234567890123456788,"x":3,"y":4}'];
  const trackSet = await read(write(rows));
  expect(plain(trackSet)).toEqual([
    { id: "1234567890123456789", xy: [1, 2] },
    { id: "1234567890123456788", xy: [3, 4] },
  ]);
  expect(trackSet.skippedRows).toBe(1);
});

test("a broken JSON line stops a file, unless it is the last", async () => {
  const row = '{"id":1,"x":1,"y":2}\n';
  expect((await read(`${row}${row}{"id":1,"x`)).skippedRows).toBe(1);
  expect(await refusal(read(`${row}{"id":1,"x\n${row}`))).toMatch(/line 2: .* is not a JSON object/);
});
