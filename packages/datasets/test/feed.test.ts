import { createFeed } from "@trajnet/datasets";
import * as fc from "fast-check";
import { expect, test } from "vitest";

function open(options = {}) {
  const messages = [];
  return { messages, feed: createFeed({ fps: 10, onSkip: (message) => messages.push(message), ...options }) };
}

const rowsOf = (batches) => batches.flatMap(({ id, x, y, t }) => id.map((own, i) => [own, t?.[i], x[i], y[i]]));
const ROWS = [
  ["7", 0.1, 120, 340.5],
  ["北", 0.1, 5, 6],
  ["7", 0.2, 125, 341],
];

test.each([
  ["CSV", "frame,id,x,y\r\n1,7,120,340.5\r\n1,北,5,6\r\n2,7,125,341"],
  ["CSV after a greeting", "Loading the model\nframe;id;x;y\n1;7;120;340,5\n1;北;5;6\n2;7;125;341\n"],
  [
    "JSON lines",
    '{"frame":1,"id":7,"x":120,"y":340.5}\n{"frame":1,"id":"北","x":5,"y":6}\n{"y":341,"x":125,"id":7,"frame":2}',
  ],
  [
    "JSON frames",
    '{"frame":0,"objects":[]}\n{"frame":1,"objects":[{"id":7,"x":120,"y":340.5},{"id":"北","x":5,"y":6}]}\n[{"frame":2,"id":7,"position":{"x":125,"y":341}}]\n',
  ],
])("%s gives the same rows wherever the stream is cut", async (_, text) => {
  const bytes = Buffer.from(text);
  await fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (places) => {
      const { feed, messages } = open();
      const cuts = [0, ...places.sort((a, b) => a - b)];
      const batches = cuts.flatMap((cut, i) => feed.push(bytes.subarray(cut, cuts[i + 1])));
      expect([rowsOf([...batches, ...feed.end()]), messages]).toEqual([ROWS, []]);
    }),
    { seed: 1 },
  );
});

test("a row comes out as soon as its line ends", () => {
  const { feed } = open();
  expect(feed.push("frame,id,x,y\n1,7,120,340.5")).toEqual([]);
  expect(rowsOf(feed.push("\n"))).toEqual([ROWS[0]]);
});

test("a broker's messages need no header and no line end", () => {
  expect(rowsOf(open({ columns: { frame: 1, id: 2, x: 3, y: 4 } }).feed.message("1,7,120,340.5"))).toEqual([ROWS[0]]);
  expect(rowsOf(open().feed.message(Buffer.from("1,7,100,325.5,40,30,0.9,-1,-1,-1")))).toEqual([ROWS[0]]);
  expect(rowsOf(open().feed.message(JSON.stringify({ frame: 1, id: 7, xyxy: [100, 340, 140, 341] }, null, 2)))).toEqual(
    [ROWS[0]],
  );
});

test("malformed CSV lines are reported and skipped, even the first", () => {
  const { feed, messages } = open({ name: "Camera 1" });
  const lines = ["id,x,y,frame", "garbage", "7,120,340.5,1", "7,twelve,1,1", '"7,1,1', ",1,1,1", "7,125,341,2"];
  expect(rowsOf(lines.flatMap((line) => feed.message(line)))).toEqual([ROWS[0], ROWS[2]]);
  expect(messages).toEqual([
    "Camera 1, line 2: skipped a row with too few cells.",
    'Camera 1, line 4: column "x" holds "twelve", where a number was expected.',
    "Camera 1, line 5: skipped a row with too few cells.",
  ]);
  expect(feed.skipped().at(-1)).toMatchObject({ reason: "no track id", count: 1 });
});

test("a heartbeat among JSON lines costs no rows and no times", () => {
  const { feed, messages } = open();
  const lines = [
    "starting",
    '{"hello":1}',
    '{"frame":1,"id":7,"x":120,"y":340.5}',
    '{"alive":true}',
    "{broken",
    '{"frame":2,"id":7,"x":125,"y":341}',
  ];
  expect(rowsOf(lines.flatMap((line) => feed.message(line)))).toEqual([ROWS[0], ROWS[2]]);
  expect(messages.map((message) => message.match(/line \d/)[0])).toEqual(["line 1", "line 2", "line 5"]);
});

test("a first row with no time does not decide the unit of the later ones", () => {
  const { feed } = open();
  const lines = ["id,time,x,y", "7,,1,2", "7,1700000000500,3,4"];
  expect(rowsOf(lines.flatMap((line) => feed.message(line)))).toEqual([["7", 1_700_000_000.5, 3, 4]]);
});

test("an endless line is dropped without being held", () => {
  const { feed, messages } = open();
  feed.push("frame,id,x,y\n1,7,120,340.5\n");
  for (let i = 0; i < 40; i++) feed.push("9".repeat(100_000));
  expect(rowsOf(feed.push("9\n2,7,125,341\n"))).toEqual([ROWS[2]]);
  expect(messages).toEqual([expect.stringMatching(/longer than 1 MB/)]);
});

test("a header that would lose every row is an error", () => {
  expect(() => open().feed.push("frame,id,a,b\n1,2,3,4\n")).toThrow(/no columns for x and y/);
});
