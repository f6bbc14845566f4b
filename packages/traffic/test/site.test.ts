import { expect, test } from "vitest";
import { createCounter } from "../src/count/counter.js";
import { discoverSite } from "../src/learn-site.js";
import { layoutOf } from "../src/site/layout.js";
import { formatSite, parseSite } from "../src/site/site-file.js";
import { count, drive, onLeg, seenFrom, traffic, VIEWS, way } from "./junction.js";

const site = await discoverSite([seenFrom("drone", traffic([0, 90, 180, 270], { vehicles: 60 }).rows)], { north: 0 });
const keyOf = (name) => layoutOf(site).movements.find((movement) => movement.name === name).key;
const pixel = (place) => VIEWS.drone.project(...place).slice(0, 2);

/** What a vehicle on each way is counted as, once the edits have been saved and read again. */
async function countedAs(edits, ...ways) {
  const edited = parseSite(formatSite({ ...site, edits: [...site.edits, ...edits] }));
  const { vehicles } = await count(
    edited,
    seenFrom(
      "drone",
      ways.flatMap((corners, i) => drive(i, corners, { start: 200 * i })),
    ),
  );
  return vehicles.map(({ movement, reason }) => movement ?? reason);
}

test("a site is read back as it was written, whatever a name holds", () => {
  const edited = { ...site, edits: [{ kind: "rename", movement: keyOf("NBL"), name: '[\n 1,\n 2 ] <b>"x"</b>' }] };
  expect(parseSite(`\uFEFF${formatSite(edited)}`)).toEqual(edited);
});

test("a later north overrides an earlier one", async () => {
  expect(await countedAs([{ kind: "north", degrees: 90 }], way(270, 0))).toEqual(["NBL"]);
});

test("movements can be renamed, merged and ignored", async () => {
  const edits = [
    { kind: "merge", movement: keyOf("NBR"), into: keyOf("NBT") },
    { kind: "merge", movement: keyOf("NBT"), into: keyOf("NBL") },
    { kind: "rename", movement: keyOf("NBL"), name: "High Street" },
    { kind: "ignore", movement: keyOf("SBT") },
  ];
  expect(await countedAs(edits, way(180, 90), way(180, 0), way(0, 180))).toEqual([
    "High Street",
    "High Street",
    "ignored",
  ]);
});

test("merging two movements into each other leaves them under the later target", async () => {
  const [left, right] = [keyOf("NBL"), keyOf("NBR")];
  const edits = [
    { kind: "merge", movement: left, into: right },
    { kind: "merge", movement: right, into: left },
  ];
  expect(await countedAs(edits, way(180, 90), way(180, 270))).toEqual(["NBL", "NBL"]);
});

test("an added leg takes the traffic that ends there", async () => {
  const [toDriveway, fromDriveway] = [
    way(180, 45, { reach: 40 }),
    way(45, 225, { reach: 40 }).slice(0, 8).concat(way(90, 270).slice(8)),
  ];
  expect(await countedAs([], toDriveway)).not.toContainEqual(expect.stringMatching(/E$/));
  const edits = [{ kind: "leg", leg: "E", at: pixel(onLeg(45, 38, 0)) }];
  const south = keyOf("NBT")[0];
  expect(await countedAs(edits, toDriveway, fromDriveway, way(180, 0))).toEqual([
    `${south}-E`,
    `E-${keyOf("NBL")[2]}`,
    "NBT",
  ]);
});

test("a moved leg keeps its traffic, and ends it at the new place", async () => {
  const edits = [{ kind: "leg", leg: keyOf("SBT")[0], at: pixel(onLeg(0, 30, 0)) }];
  expect(await countedAs(edits, way(180, 0), way(0, 90), way(180, 0, { reach: 30 }))).toEqual(["NBT", "SBL", "NBT"]);
});

test("traffic inside an excluded area is left out, and traffic that only passes through still counts", async () => {
  const area = [
    [-8, 15],
    [8, 15],
    [8, 60],
    [-8, 60],
  ].map(pixel);
  const within = [onLeg(0, 16, 1.75), onLeg(0, 50, 1.75)];
  expect(await countedAs([{ kind: "exclude", area }], within, way(180, 0))).toEqual(["excluded", "NBT"]);
});

test.each([
  [() => "{", /site\.json is not JSON/],
  [() => "[1]", /site\.json is not a site/],
  [() => ({ version: 2 }), /version 2, from a newer release/],
  [() => ({ ...site, middle: undefined }), /"middle" is missing/],
  [() => ({ ...site, middle: [1, "2"] }), /"middle\.1" holds "2", where number was expected/],
  [() => ({ ...site, routes: [{ ...site.routes[0], paths: [[1, 2, 3]] }] }), /"routes\.0\.paths\.0" holds \[1,2,3\]/],
  [() => ({ ...site, routes: [{ ...site.routes[0], to: "Q" }] }), /leg "Q"/],
  [() => ({ ...site, edits: [{ kind: "paint" }] }), /"edits\.0\.kind" holds "paint"/],
  [() => ({ ...site, edits: [{ kind: "ignore", movement: "NBL" }] }), /edit 1: "NBL" is not one of the movements/],
])("a damaged site is refused with its cause (%#)", (damaged, message) => {
  const json = damaged();
  expect(() => parseSite(typeof json === "string" ? json : JSON.stringify(json), "site.json")).toThrow(message);
});

test.each(["AAAA", "A"])("a damaged model is refused as a mistake in the input (%s)", async (model) => {
  const open = async () => createCounter(parseSite(JSON.stringify({ ...site, model })));
  await expect(open()).rejects.toMatchObject({ code: "TRAJNET_INPUT" });
});
