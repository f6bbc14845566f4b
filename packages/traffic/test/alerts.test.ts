import { expect, test } from "vitest";
import { discoverSite } from "../src/learn-site.js";
import { layoutOf } from "../src/site/layout.js";
import { count, drive, onLeg, seenFrom, traffic, way } from "./junction.js";

const site = await discoverSite([seenFrom("pole", traffic([0, 90, 180, 270], { vehicles: 200 }).rows)], { north: 0 });
const kindsOf = async (...rows) =>
  (await count(site, seenFrom("pole", rows.flat()))).alerts.map(({ kind, trackIds }) => `${trackIds[0]} ${kind}`);

test("ordinary traffic raises none, however broken its tracks", async () => {
  expect(await kindsOf(traffic([0, 90, 180, 270], { vehicles: 100, seed: 9, broken: 1 }).rows)).toEqual([]);
});

test("a wrong-way driver raises one alert, though the track breaks, and is marked", async () => {
  const rows = drive("a", way(180, 0, { side: -1 }), { hidden: [[5, 6]] });
  const { events, alerts } = await count(site, seenFrom("pole", rows));
  expect(events).toMatchObject([{ alert: { id: "a@0/wrong-way" } }, { vehicle: { anomaly: "wrong-way" } }]);
  expect(alerts[0].time).toBeLessThan(3);
});

test("cutting across a corner is off the paths, and a road in the background is not", async () => {
  const corner = [onLeg(180, 50, -1.75), onLeg(180, 30, -1.75), onLeg(90, 30, 1.75), onLeg(90, 50, 1.75)];
  expect(
    await kindsOf(
      drive("a", corner),
      drive("b", [
        [10, 40],
        [50, 40],
      ]),
    ),
  ).toEqual(["a off-path"]);
});

test("a stop on the way out is an alert, for the first vehicle only; a long red light is none", async () => {
  const stalled = drive("a", way(180, 0), { wait: { at: 75, seconds: 60 } });
  const behind = drive("b", way(180, 0), { start: 8, wait: { at: 68, seconds: 55 } });
  const atRed = drive("c", way(0, 180), { wait: { at: 36, seconds: 120 } });
  expect(await kindsOf(stalled, behind, atRed)).toEqual(["a stopped"]);
});

test("a U-turn that the site never sees is counted, with an alert", async () => {
  const { vehicles } = await count(site, seenFrom("pole", drive("a", way(180, 180), { speed: 5 })));
  expect(vehicles).toMatchObject([{ movement: "NBU", anomaly: "unusual-movement" }]);
});

test("a forbidden movement is counted, with an alert", async () => {
  const { key } = layoutOf(site).movements.find(({ name }) => name === "NBL");
  const edited = { ...site, edits: [...site.edits, { kind: "forbid", movement: key }] };
  const { vehicles } = await count(edited, seenFrom("pole", drive("a", way(180, 270))));
  expect(vehicles).toMatchObject([{ movement: "NBL", anomaly: "forbidden-movement" }]);
});
