import { loadClassifier, trainClassifier } from "@trajnet/engine";
import { writeModel } from "@trajnet/engine/backend";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { writeSafetensors } from "../src/model/safetensors.js";
import { tracksAlong } from "./ways.js";

const tracks = tracksAlong(["east", "turn"], 10);
const classifier = await trainClassifier(tracks, { epochs: 5 });
const bytes = classifier.toBytes();
const headerEnd = 8 + new DataView(bytes.buffer).getUint32(0, true);
const anyPlace = fc.oneof(fc.nat(headerEnd), fc.nat(bytes.length - 1));

const refusal = (sentence) => ({ code: "TRAJNET_INPUT", message: expect.stringMatching(sentence) });

test("a reloaded model gives identical answers and the same bytes, from any view of them", async () => {
  const shifted = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  for (const source of [shifted, bytes.slice().buffer]) {
    const reloaded = await loadClassifier(source);
    expect(reloaded.classifyAll(tracks)).toEqual(classifier.classifyAll(tracks));
    expect(Buffer.compare(reloaded.toBytes(), bytes)).toBe(0);
  }
});

test("a file cut off anywhere is refused", async () => {
  await fc.assert(
    fc.property(anyPlace, async (length) => {
      await expect(loadClassifier(bytes.subarray(0, length))).rejects.toMatchObject(refusal(/cut off|empty/));
    }),
    { seed: 1 },
  );
});

test("a changed byte is refused, unless it is only the header's spacing", async () => {
  await fc.assert(
    fc.property(anyPlace, fc.integer({ min: 1, max: 255 }), async (place, change) => {
      const altered = bytes.slice();
      altered[place] ^= change;
      const outcome = await loadClassifier(altered).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toMatchObject(refusal(/model file/));
      else expect(Buffer.compare(outcome.toBytes(), bytes)).toBe(0);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("other kinds of file, and a newer release's, are named", async () => {
  const text = new TextEncoder().encode("id,x,y\n1,2,3\n1,4,5\n");
  const foreign = writeSafetensors({ metadata: { format: "pt" }, tensors: {} });
  const newer = writeSafetensors({ metadata: { format: "trajnet", version: "2" }, tensors: {} });
  for (const other of [text, foreign])
    await expect(loadClassifier(other)).rejects.toMatchObject(refusal(/not a TrajNet model/));
  await expect(loadClassifier(newer)).rejects.toMatchObject(refusal(/version 2, from a newer TrajNet/));
  await expect(loadClassifier("model.safetensors")).rejects.toMatchObject(refusal(/file's bytes/));
});

test("a description that the tensors do not bear out is refused before anything is allocated", async () => {
  const { model } = classifier;
  for (const change of [{ headUnits: [4096, 4096] }, { pointUnits: [1e9] }, { classes: 9999 }, { pooling: "median" }]) {
    const file = writeModel({ ...model, network: { ...model.network, ...change } });
    await expect(loadClassifier(file)).rejects.toMatchObject(refusal(/damaged/));
  }
});
