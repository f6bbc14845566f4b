import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { plain, read, refusal } from "./files.js";

const first = async (text, options) => plain(await read(text, options))[0];
const ids = async (text, options) => (await read(text, options)).tracks.map(({ id }) => id);
const times = async (cells, options, name = "time") =>
  read(`id;${name};x;y\n${cells.map((cell) => `1;${cell};0.5;0\n`).join("")}`, options);
const MARCH_4 = Date.UTC(2024, 2, 4, 17, 30) / 1000;

describe("columns", () => {
  test.each([
    [
      "inD or rounD",
      "recordingId,trackId,frame,xCenter,yCenter,heading,width,length\n0,4,50,1.5,-2,90,1.8,4",
      { xy: [1.5, -2], t: [2] },
      "metre",
    ],
    [
      "INTERACTION or SinD",
      "track_id,frame_id,timestamp_ms,agent_type,x,y,vx,vy\nP1,1,100,pedestrian,3,4,0,0",
      { id: "P1", xy: [3, 4], t: [0.1] },
      "metre",
    ],
    [
      "NGSIM",
      "Vehicle_ID,Frame_ID,Global_Time,Local_X,Local_Y,Global_X,Global_Y\n2,13,1118846980200,16,35,6451137,1873344",
      { xy: [16, 35], t: [1118846980.2] },
      "foot",
    ],
    ["MOTChallenge", "1,3,100,200,40,30,0.9,-1,-1,-1", { id: "3", xy: [120, 230] }, "pixel"],
    [
      "supervision",
      "x_min,y_min,x_max,y_max,class_id,confidence,tracker_id\n100,200,140,230,2,0.9,3",
      { id: "3", xy: [120, 230] },
      "pixel",
    ],
    ["table", "frame,track_id,x_center,y_center,width,height\n1,3,120,215,40,30", { xy: [120, 230] }, "pixel"],
    ["table", "frame,id,x1,y1,x2,y2\n1,3,0.25,0.25,0.75,0.5", { xy: [0.5, 0.5] }, "fraction"],
  ])("%s is known by its columns: %j", async (format, text, track, unit) => {
    const trackSet = await read(text);
    expect(trackSet).toMatchObject({ format, space: { unit } });
    expect(plain(trackSet)[0]).toMatchObject(track);
  });

  test("a position is found beside speeds and sizes that are also named with x and y", async () => {
    expect((await first("id,vx,vy,x_velocity,y_velocity,pixel_x,pixel_y\n1,0,0,0,0,5,6")).xy).toEqual([5, 6]);
  });

  test("a box seen from above is followed by its centre", async () => {
    expect((await first("1,3,100,200,40,30", { anchor: "centre" })).xy).toEqual([120, 215]);
  });

  test("columns are chosen by name or position, with or without a header", async () => {
    expect(await first("Nr,Ost,Nord\na,1,2", { columns: { id: "nr", x: "Ost", y: 3 } })).toEqual({
      id: "a",
      xy: [1, 2],
    });
    expect(await first("5 a 1 2", { columns: { id: "2", x: "3", y: "4" } })).toEqual({ id: "a", xy: [1, 2] });
    expect(await refusal(read("id,x,y\n1,2,3", { columns: { x: "east" } }))).toMatch(
      /no column "east" for x.*"id", "x" and "y"/,
    );
    expect(await refusal(read("id,x,y\n1,2,3", { columns: { z: "x" } }))).toMatch(/no key "z"/);
  });

  test("a vehicle's class is no label unless it is named as one", async () => {
    expect((await first("id,x,y,class\n1,2,3,bus")).label).toBeUndefined();
    expect((await first("id,x,y,class\n1,2,3,bus", { columns: { label: "class" } })).label).toBe("bus");
  });

  test("a column that numbers the rows is no track id, and two real ones are not guessed between", async () => {
    expect(await ids("id,trip_id,x,y\n1,a,0,0\n2,a,1,1")).toEqual(["a"]);
    expect(await refusal(read("track_id,object_id,x,y\n1,a,0,0\n1,a,1,1"))).toMatch(/--columns id=object_id/);
    expect(await refusal(read("id,x,x,y\n1,0,5,0"))).toMatch(/2 sets of coordinates.*--columns x=2,y=y/);
  });

  test("a file with no id is one track, unless it seems to hold several", async () => {
    expect(await first("t,x,y,speed\n0,1,2,0.5\n1,3,4,0.7")).toEqual({ id: "site", xy: [1, 2, 3, 4], t: [0, 1] });
    expect(await refusal(read("frame,x,y\n1,0,0\n1,5,5\n2,0,1\n2,5,6"))).toMatch(/no track id column.*run a tracker/);
    expect(await refusal(read("Fahrzeug,x,y\na,0,0\na,0,1\nb,5,5\nb,5,6"))).toMatch(
      /no track id column among "Fahrzeug"/,
    );
  });

  test("equal ids in different recordings of one table stay apart", async () => {
    expect(await ids("case_id,track_id,x,y\n1,7,0,0\n2,7,5,5\n1,7,0,1")).toEqual(["7", "7"]);
  });
});

describe("values", () => {
  test("ids are text, but a float's 1.0 is 1", async () => {
    const rows = ["007", "7", "7.0", "7.000000000000000000e+00", "1234567890123456789", "1234567890123456788", "7.000"];
    expect(await ids(`id,x,y\n${rows.map((id) => `${id},0,0\n`).join("")}`)).toEqual([
      "007",
      "7",
      ...rows.slice(4, 6),
      "7000",
    ]);
  });

  test.each([
    ["1;1.234,5;12,25", [1234.5, 12.25]],
    ["1;1.234;12,25", [1234, 12.25]],
    ["1;1,234;12.25", [1234, 12.25]],
    ["1;1,234;12,250", [1.234, 12.25]],
    ["1;1\u00a0234,5;−2", [1234.5, -2]],
  ])("the row %s is read by the marks that it shows", async (row, xy) => {
    expect((await first(`id;x;y\n${row}`)).xy).toEqual(xy);
  });

  test("1,234 with nothing else to go by is not guessed", async () => {
    const text = "id;x;y\n1;1,234;7\n1;980;8";
    expect(await refusal(read(text))).toMatch(/line 2: column "x" holds "1,234".*--decimal point or --decimal comma/);
    expect((await first(text, { decimal: "point" })).xy[0]).toBe(1234);
    expect((await first(text, { decimal: "comma" })).xy[0]).toBe(1.234);
  });

  test("each skipped row is counted under its reason", async () => {
    const { skipped, tracks } = await read(
      "id,frame,x,y\n1,1,0,0\n1,2,NaN,1\n1,3,,\n,4,1,1\n1,,1,1\nid,frame,x,y\n1,5,1,1,9\n1,6,4",
    );
    expect(tracks[0].xy).toHaveLength(2);
    expect(skipped.map(({ reason, count, first }) => `${count} ${reason} ${first.at(-1)}`)).toEqual([
      "2 no position 3",
      "1 no track id 5",
      "1 no time or frame 6",
      "1 the header again 7",
      "1 too many cells 8",
      "1 too few cells 9",
    ]);
  });

  test.each(["Total,3,4,6", "Sum,3,4,6", "Average,1.5,2,3"])("the last row %s is no track", async (last) => {
    for (const header of [",id,x,y", "id,frame,x,y", "frame,id,x,y"]) {
      const { tracks, skipped } = await read(`${header}\n1,1,1,2\n2,2,3,4\n${last}\n`);
      expect([tracks.length, skipped]).toMatchObject([2, [{ reason: "a total", count: 1 }]]);
    }
  });

  test("long ids that a spreadsheet has rounded do not become one track", async () => {
    expect(await refusal(read("id,x,y\n1.23457E+18,0,0\n1.23457E+18,5,5"))).toMatch(/line 2.*spreadsheet has rounded/);
  });

  test.each([
    ["−10", "−1"],
    ["(10)", "(1)"],
  ])("MOTChallenge may write its negative numbers as %s", async (left, none) => {
    const trackSet = await read(`1,3,${left},200,40,30,0.9,${none},${none},${none}\n1,${none},5,5,40,30,0.9,0,0,0\n`);
    expect([plain(trackSet), trackSet.skippedRows]).toEqual([[{ id: "3", xy: [10, 230] }], 1]);
  });

  test("a stray quote swallows no rows", async () => {
    expect(await ids('id,x,y,note\n1,0,0,"open\n2,0,0,fine\n3,0,0,"quoted"\n')).toEqual(["1", "2", "3"]);
  });

  test("a coordinate that is not finite, or not on Earth, names its line", async () => {
    expect(await refusal(read("Title\n\nid,x,y\n1,0,0\n1,1e999,0"))).toMatch(
      /line 5: column "x" holds "1e999", where a finite/,
    );
    expect(await refusal(read("id,lat,lon\n1,126.6,37.4"))).toMatch(
      /line 2: 37.4, 126.6 is not a longitude and a latitude/,
    );
  });

  test("text in another encoding names the option", async () => {
    const bytes = Buffer.from("id,x,y,label\n1,0,0,Süd\n", "latin1");
    expect(await refusal(read(bytes))).toMatch(/line 2.*--encoding/);
    expect((await first(bytes, { encoding: "windows-1252" })).label).toBe("Süd");
  });
});

describe("times", () => {
  test.each([
    ["2024-03-04T17:30:00Z", "utc"],
    ["2024-03-04 23:00:00+05:30", "utc"],
    ["2024-03-04T14:00:00-0330", "utc"],
    ["2024/03/04 17:30", "local"],
    ["04.03.2024 17:30:00,000", "local"],
    ["Mar 4, 2024 5:30:00 PM", "local"],
    ["4-Mar-24 17:30", "local"],
    ["20240304T173000Z", "utc"],
    [`${MARCH_4}`, "utc"],
    [`${MARCH_4}000`, "utc"],
    [`${MARCH_4}000000000`, "utc"],
  ])("%s is half past five on 4 March", async (cell, clock) => {
    const trackSet = await times([cell]);
    expect([trackSet.tracks[0].t[0], trackSet.clock]).toEqual([MARCH_4, clock]);
  });

  test("a date and a time may be two columns, and a unit may be in a name or under it", async () => {
    expect((await first("id,date,time,x,y\n1,2024-03-04,17:30:00,0,0")).t).toEqual([MARCH_4]);
    expect((await times([1500], {}, "time (ms)")).tracks[0].t[0]).toBe(1.5);
    expect((await first("id,time,x,y\n,ms,m,m\n1,1500,0,0")).t).toEqual([1.5]);
  });

  test.each([
    ["Time in s", 90],
    ["t in ms", 0.09],
    ["time_in_ns", 9e-8],
    ["Time (mins)", 5400],
    ["Time [h]", 324_000],
    ["Time (frames)", 9],
  ])("90 under %s is %d seconds", async (name, seconds) => {
    const { xy, t } = await first(`id,${name},x in m,y (m)\n1,90,2,3`, { fps: 10 });
    expect([xy, t[0] / seconds]).toEqual([[2, 3], expect.closeTo(1, 12)]);
  });

  test("a spreadsheet's day numbers give whole seconds", async () => {
    expect([...(await times(["45355.7291666666", "45355.7291782407"])).tracks[0].t]).toEqual([MARCH_4, MARCH_4 + 1]);
  });

  test.each(["2024-03-04T17:30:00Z", `${MARCH_4}000`])(
    "a time column that is empty at first is named in a note, whose option then reads %s",
    async (cell) => {
      const cells = [...Array(300).fill(""), cell];
      expect((await times(cells)).notes).toEqual([expect.stringMatching(/"time" is empty.*--columns time=time/)]);
      const trackSet = await times(cells, { columns: { time: "time" } });
      expect([plain(trackSet)[0].t, trackSet]).toMatchObject([
        [MARCH_4],
        { clock: "utc", skippedRows: 300, notes: [] },
      ]);
    },
  );

  test("day and month are told apart by any row, or else by the option", async () => {
    expect((await times(["03/04/2024 17:30", "03/24/2024 17:30"])).tracks[0].t[0]).toBe(MARCH_4);
    expect(await refusal(times(["03/04/2024 17:30"]))).toMatch(/line 2.*--date-order dmy or --date-order mdy/);
    expect((await times(["04/03/2024 17:30"], { dateOrder: "dmy" })).tracks[0].t[0]).toBe(MARCH_4);
    expect(await refusal(times(["2024-02-30 10:00"]))).toMatch(/a date and time was expected/);
  });

  test("a time of day runs on past midnight", async () => {
    expect([...(await times(["23:59:59", "00:00:01"])).tracks[0].t]).toEqual([86_399, 86_401]);
  });

  test("an id is a new track only if it comes back both much later and far away", async () => {
    const track = (time, x) => [0, 1, 2].map((step) => `7,${time + step},${x + 10 * step},0\n`).join("");
    const count = async (time, x) => (await ids(`id,time,x,y\n${track(0, 0)}${track(time, x)}`)).length;
    expect([await count(900, 500), await count(900, 21), await count(10, 500)]).toEqual([2, 1, 1]);
  });
});

describe("what is not a table of tracks", () => {
  test.each(
    [
      ["", /has no rows/],
      ["id,x,y\n", /has no rows/],
      ["Dear reader,\nthis is a letter.\n", /not a table of tracks/],
      ["PK\x03\x04", /workbook.*CSV/],
      ["\0\0\0 ftypisom", /neither UTF-8 text nor.*--encoding/],
      ['```json\n[{"id":1,"x":2,"y":3}]\n```\n', /Markdown code fence/],
      ['[{"id":1,"x":NaN,"y":3}]', /not valid JSON: it has NaN .* at byte 14/],
      [gzipSync("id,x,y\n1,2,3\n").subarray(0, 20), /cut off or damaged/],
      ["BZh91AY&SY and then nothing", /cut off or damaged/],
      ["x".repeat(2 ** 21), /line is longer than 1 MB/],
      [gzipSync(`id,x,y\n${`1,0,${" ".repeat(4000)}0\n`.repeat(10_000)}`), /more than 200 times its size/],
      ["[".repeat(100), /nested more than 32 deep/],
      [`<gpx>${"<a>".repeat(100)}`, /nested more than 32 deep/],
      ["<html><body>Not found</body></html>", /neither GPX nor SUMO/],
    ].map(([content, message]) => ({ content, message })),
  )("gets the sentence $message", async ({ content, message }) => {
    expect(await refusal(read(content))).toMatch(message);
  });
});
