import { gzipSync } from "node:zlib";
import { readTracks, toCsv, toCsvFile, tracksToCsv } from "@trajnet/datasets";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { file, plain, read } from "./files.js";

const word = fc.oneof(
  fc.constantFrom(
    "007",
    "7",
    "9007199254740993001",
    "9007199254740993002",
    "P1",
    "Süd",
    "北行",
    "يسار",
    "a,b;c",
    '5" "x',
  ),
  fc.constantFrom("=1+1", "+49 30", "-x", "@cmd", "'=kept", "two\nlines", "a\tb", "it's", "#7", "|"),
  fc.stringMatching(/^[a-z][a-z ,;"]{0,8}[0-9]$/),
);
const anyNumber = fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((value) => value + 0);
const tracksOf = (coordinate) =>
  fc
    .uniqueArray(
      fc.record({
        id: word,
        label: word,
        points: fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 6 }),
      }),
      { minLength: 1, maxLength: 5, selector: ({ id }) => id },
    )
    .map((tracks) =>
      tracks.map(({ id, label, points }) => ({ id, label, xy: points.flat(), t: points.map((_, i) => i + 0.25) })),
    );

const style = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|", ", ", " ", "   "),
  decimalComma: fc.boolean(),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quoteAll: fc.boolean(),
  title: fc.constantFrom("", "Knoten 12 Süd", "Positions x and y; exported 2024, 3 pages", "# made by tracker 1.2"),
  emptyRows: fc.boolean(),
  lastLineEnds: fc.boolean(),
  header: fc.constantFrom(["id", "time", "x", "y", "label"], ["Track ID", "Time (s)", "X [px]", "Y [px]", "LABEL"]),
  order: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
  reversed: fc.boolean(),
  bytes: fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text) => gzipSync(text),
  ),
});

function write(
  tracks,
  { separator, decimalComma, lineEnd, quoteAll, title, emptyRows, lastLineEnds, header, order, reversed },
) {
  const cell = (value) => {
    const text =
      typeof value === "string" ? value.replace(/^'/, "''") : String(value).replace(".", decimalComma ? "," : ".");
    const needsQuotes = quoteAll || text.includes(separator[0]) || /["\n\t]/.test(text);
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const line = (cells) => order.map((column) => cell(cells[column])).join(separator);
  const rows = tracks.flatMap(({ id, label, xy, t }) =>
    t.map((time, i) => line([id, time, xy[2 * i], xy[2 * i + 1], label])),
  );
  const lines = [...(title ? [title] : []), line(header), ...(reversed ? rows.reverse() : rows)];
  return lines.join(emptyRows ? lineEnd + separator.repeat(4) + lineEnd : lineEnd) + (lastLineEnds ? lineEnd : "");
}

const byId = (tracks) => tracks.toSorted((a, b) => (a.id < b.id ? -1 : 1));

test("tracks written in any style of table are read back the same", async () => {
  await fc.assert(
    fc.property(tracksOf(anyNumber), style, async (tracks, how) => {
      const trackSet = await read(how.bytes(write(tracks, how)));
      expect(byId(plain(trackSet))).toEqual(byId(tracks));
      expect(trackSet.skippedRows).toBe(0);
    }),
    { seed: 1, numRuns: 600 },
  );
});

test("our own CSV reads back unchanged, to the last bit", async () => {
  await fc.assert(
    fc.property(tracksOf(anyNumber), async (tracks) => {
      expect(plain(await read([...tracksToCsv(tracks)].join("")))).toEqual(tracks);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a number of any length is rounded as JavaScript rounds it", async () => {
  const numbers = await fc.sample(fc.stringMatching(/^-?[0-9]{1,18}(\.[0-9]{1,24})?([eE][+-]?[0-9]{1,2})?$/), {
    seed: 1,
    numRuns: 5000,
  });
  const { tracks } = await read(`id,x,y\n${numbers.map((number) => `a,${number},0\n`).join("")}`);
  expect([...tracks[0].xy].filter((_, i) => i % 2 === 0)).toEqual(numbers.map(Number));
});

test("rows, letters and quoted line ends survive wherever the bytes are cut", async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${i % 5000},${i},1.5,"北\r\n行"\r\n`);
  const bytes = Buffer.from(`id,x,y,label\r\n${rows.join("")}`);
  async function* stream() {
    for (let at = 0; at < bytes.length; at += 1009) yield bytes.subarray(at, at + 1009);
  }
  const trackSet = await readTracks({ name: "site.csv", stream });
  expect(trackSet.skippedRows).toBe(0);
  expect(plain(trackSet)).toEqual(
    Array.from({ length: 5000 }, (_, id) => ({
      id: String(id),
      label: "北\r\n行",
      xy: [0, 1, 2, 3].flatMap((lap) => [id + 5000 * lap, 1.5]),
    })),
  );
});

test("a cell that starts like a formula is written as text, and a number as a number", () => {
  expect(toCsv([["=1+1", "@A1", "+1", "-A1", "-5", -0.5, null, 'say "hi"']])).toBe(
    `'=1+1,'@A1,'+1,'-A1,-5,-0.5,,"say ""hi"""\n`,
  );
});

test("a file for Excel has a byte order mark only where it needs one", () => {
  expect(toCsvFile([["South"]])).toBe("South\n");
  expect(toCsvFile([["Süd"]])).toBe("\uFEFFSüd\n");
});

test("a browser's File is read as it is", async () => {
  const dropped = new File([gzipSync("id,x,y\n1,2,3\n")], "dropped.csv.gz");
  expect(plain(await readTracks([dropped, file("id,x,y\n1,4,5\n", dropped.name)]))).toEqual([
    { id: "1", xy: [2, 3] },
    { id: "1", xy: [4, 5] },
  ]);
});
