import { readFileSync } from "node:fs";
import { readMat } from "@trajnet/datasets";
import { isInputError } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dataPath, dataTest } from "../../preprocess/test/shared-data.js";
import { plain, read, refusal } from "./files.js";
import { array, cells, doubles, matFile, matrix, structs, text } from "./mat-writer.js";

function simple(value) {
  if (value.kind === "text") return value.rows.join("\n");
  if (value.kind === "cells") return value.cells.map(simple);
  if (value.kind === "structs")
    return value.structs.map((fields) => Object.fromEntries([...fields].map(([name, field]) => [name, simple(field)])));
  return `${value.shape.join("×")}: ${value.values}${value.imaginary ? ` + i ${value.imaginary}` : ""}`;
}

const CONSTANTS = `${[Math.SQRT2, Math.exp(1), Math.PI]}`;
/** As SciPy's loadmat reads them. */
const SCIPY = {
  test3dmatrix: `2×3×4: ${Array.from({ length: 24 }, (_, i) => i + 1)}`,
  testcell: ["This cell contains this string and 3 arrays of increasing length", "1×1: 1", "1×2: 1,2", "1×3: 1,2,3"],
  testcellnest: ["1×1: 1", ["1×1: 2", "1×1: 3", ["1×1: 4", "1×1: 5"]]],
  testdouble: `1×9: ${Array.from({ length: 9 }, (_, i) => (i * Math.PI) / 4)}`,
  testmatrix: "3×5: 1,2,3,2,0,0,3,0,0,4,0,0,5,0,0",
  teststruct: [
    {
      stringfield: "Rats live on no evil star.",
      doublefield: `1×3: ${CONSTANTS}`,
      complexfield: `1×3: ${CONSTANTS} + i ${CONSTANTS}`,
    },
  ],
  teststructarr: [
    { one: "1×1: 1", two: "1×1: 2" },
    { one: "number 1", two: "number 2" },
  ],
};
const matlab = (name) => readMat(readFileSync(dataPath("mat-files", `${name}.mat`)), name);
/** MATLAB's own e differs from JavaScript's in the last bit. */
const rounded = (value) => JSON.stringify(value).replace(/(\.\d{13})\d+/g, "$1");

dataTest("MATLAB's files give SciPy's values, in either byte order, compressed or not", async () => {
  for (const [name, expected] of Object.entries(SCIPY)) {
    for (const version of ["6.1_SOL2", "6.5.1_GLNX86", "7.4_GLNX86"]) {
      expect(rounded(simple((await matlab(`${name}_${version}`)).get(name))), `${name} ${version}`).toBe(
        rounded(expected),
      );
    }
  }
});

dataTest("versions 4 and 7.3 are refused by name", async () => {
  expect(await refusal(matlab("testmatrix_4.2c_SOL2"))).toMatch(/version 4.*-v7/);
  expect(await refusal(matlab("testhdf5_7.4_GLNX86"))).toMatch(/HDF5.*-v7/);
});

const TRACKS = [
  { id: "1", xy: [1, 2, 3, 4, 5, 6], label: "7" },
  { id: "2", xy: [11, 12, 13, 14, 15, 16], label: "9" },
];
const pairs = ({ xy }) => [xy.slice(0, 2), xy.slice(2, 4), xy.slice(4)];
const axis = ({ xy }, which) => xy.filter((_, i) => i % 2 === which);
const labels = matrix([[7, 9]]);
const inCells = cells(TRACKS.map((track) => matrix(pairs(track))));
const inStructs = structs(
  TRACKS.map((track) => ({ X: matrix([axis(track, 0)]), Y: matrix([axis(track, 1)]), label: text(track.label) })),
);
const readMatFile = (variables, options) => read(matFile(variables), options, "site.mat");

test.each([
  ["cells of T×2", { tjc: inCells, labels }],
  ["cells of 2×T", { tracks: cells(TRACKS.map((track) => matrix([axis(track, 0), axis(track, 1)]))), truth: labels }],
  ["an N×T×2 array", { data: doubles([2, 3, 2], [1, 11, 3, 13, 5, 15, 2, 12, 4, 14, 6, 16]), class: labels }],
  ["structs", { cars: inStructs }],
  [
    "a struct around cells, with labels as strings",
    { set: structs([{ tracks: inCells, labels: cells([text("7"), text("9")]), size: matrix([[640, 480]]) }]) },
  ],
])("tracks are found as %s", async (_, variables) => {
  expect(plain(await readMatFile(variables))).toEqual(TRACKS);
});

test("of several sets, the chosen one gets its own labels", async () => {
  const variables = {
    tracks_train: inCells,
    labels_train: matrix([[1, 2]]),
    tracks_test: inCells,
    labels_test: labels,
  };
  expect(await refusal(readMatFile(variables))).toMatch(/2 sets of tracks.*--variable tracks_train/);
  expect(plain(await readMatFile(variables, { variable: "tracks_test" }))).toEqual(TRACKS);
});

test("padding with NaN is skipped and counted, and a file with no tracks says what it holds", async () => {
  expect(
    await readMatFile({
      tracks: cells([
        matrix([
          [1, 2],
          [3, 4],
          [Number.NaN, Number.NaN],
        ]),
      ]),
    }),
  ).toMatchObject({ skippedRows: 1 });
  expect(await refusal(readMatFile({ gain: labels }))).toMatch(/no tracks.*"gain" \(1×2 numbers\)/);
});

test("sizes that the bytes don't back are refused before anything is allocated", async () => {
  expect(await refusal(readMatFile({ huge: doubles([2e9, 2e9], [1]) }))).toMatch(/damaged/);
  expect(await refusal(readMatFile({ huge: array(1, [2e9, 2e9], []) }))).toMatch(/the limit/);
  const deep = Array.from({ length: 40 }).reduce((inner) => cells([inner]), labels);
  expect(await refusal(readMatFile({ deep }))).toMatch(/nested more than 32/);
});

const SAMPLES = [false, true].flatMap((compressed) => [
  matFile({ labels, tracks: inCells }, { compressed }),
  matFile({ cars: inStructs }, { compressed }),
]);

test("a file that is cut off anywhere gets a clear error", async () => {
  for (const bytes of SAMPLES) {
    for (let length = 0; length < bytes.length; length++) {
      expect(await refusal(read(bytes.subarray(0, length), {}, "site.mat"))).toMatch(
        /^site.mat (is cut off|has no tracks)/,
      );
    }
  }
});

test("an altered file gives finite tracks or a clear error", async () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(0, 1, 127, 128, 255), fc.nat(255))), {
    minLength: 1,
    maxLength: 4,
  });
  let refused = 0;
  await fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), changes, async (sample, edits) => {
      const bytes = Buffer.from(sample);
      for (const [place, byte] of edits) bytes[124 + (place % (bytes.length - 124))] = byte;
      const result = await read(bytes, {}, "site.mat").catch((error) => error);
      if (isInputError(result)) refused++;
      else
        expect(
          result.tracks?.every(({ xy }) => xy.every(Number.isFinite)),
          result.stack,
        ).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(refused).toBeGreaterThan(1000);
});
