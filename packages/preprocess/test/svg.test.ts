import { fromPoints, tracksToSvg } from "@trajnet/preprocess";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";

function elementsOf(svg) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ name, ...attributes }));
  parser.write(svg).close();
  return elements;
}

const linesOf = (...given) => elementsOf(tracksToSvg(...given)).filter(({ name }) => name === "polyline");
const diagonal = (fields) =>
  fromPoints(
    [
      [0, 0],
      [10, 10],
    ],
    fields,
  );

test("y points down in a picture and up on a map", () => {
  const fall = (space) => {
    const [, startY, , endY] = linesOf([diagonal({ space })])[0].points.split(/[ ,]/);
    return endY - startY;
  };
  expect([fall(undefined), fall({ kind: "map", unit: "metre" })]).toEqual([752, -752]);
});

test("tracks share a colour if they share a label", () => {
  const [a, b, c] = linesOf(["x", "y", "x"].map((label) => diagonal({ label })));
  expect([a.stroke === c.stroke, a.stroke === b.stroke]).toEqual([true, false]);
});

test("markup in a label, an id or a title stays text", () => {
  const markup = '<script a="&">\0</script>';
  const names = elementsOf(tracksToSvg([diagonal({ id: markup, label: markup })], { title: markup })).map(
    ({ name }) => name,
  );
  expect(names).toContain("polyline");
  expect(names).not.toContain("script");
});

test("no tracks, a single point and very many tracks all give a sound picture", () => {
  expect(tracksToSvg([]) + tracksToSvg([fromPoints([[5, 5]])])).not.toMatch(/NaN|Infinity/);
  expect(linesOf(Array(12_000).fill(diagonal()))).toHaveLength(4000);
});
