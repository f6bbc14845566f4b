import { fromPoints, rasterize } from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const pixel = ({ width, data }, x, y) => [...data.subarray(3 * (y * width + x), 3 * (y * width + x + 1))];
const litPixels = ({ data }) => data.filter((_, i) => i % 3 === 0 && data[i] + data[i + 1] + data[i + 2] > 0).length;
const bounds = [0, 0, 119, 119];

test("point i of M has the hue i/M of the way round the wheel", () => {
  const picture = rasterize(fromPoints(Array.from({ length: 12 }, (_, i) => [5 + 10 * i, 30])), { bounds });
  expect([picture.width, picture.height, picture.data.length]).toEqual([120, 120, 43_200]);
  // OpenCV's hues 15, 30, … 180 are 30°, 60°, … 360°.
  const wheel = "ff8000 ffff00 80ff00 00ff00 00ff80 00ffff 0080ff 0000ff 8000ff ff00ff ff0080 ff0000".split(" ");
  expect(wheel.map((_, i) => Buffer.from(pixel(picture, 5 + 10 * i, 30)).toString("hex"))).toEqual(wheel);
});

test("points are discs on black, with no line between them", () => {
  const track = fromPoints([
    [10, 10],
    [100, 60],
  ]);
  expect(litPixels(rasterize(track, { bounds }))).toBe(2 * 13);
  expect(litPixels(rasterize(track, { bounds, markerRadius: 0 }))).toBe(2);
});

test("the bounds' corners are the picture's, even on a map", () => {
  const [east, north] = [500_000, 5_000_000];
  const track = fromPoints([
    [east, north + 50],
    [east + 200, north],
  ]);
  const picture = rasterize(track, { bounds: [east, north, east + 200, north + 50], size: 40 });
  expect([pixel(picture, 0, 39), pixel(picture, 39, 0)]).toEqual([
    [0, 255, 255],
    [255, 0, 0],
  ]);
});

test("a marker is cut at the edge, and never wraps to the other side", async () => {
  const coordinate = fc.double({ min: -200, max: 300, noNaN: true });
  const property = fc.property(coordinate, coordinate, (x, y) => {
    const { data } = rasterize(fromPoints([[x, y]]), { bounds });
    for (let i = data.indexOf(255); i >= 0; i = data.indexOf(255, i + 1)) {
      expect(Math.hypot(((i / 3) % 120) - x, Math.floor(i / 360) - y)).toBeLessThan(2.8);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("bounds with no width put a straight track in the middle", () => {
  expect(
    pixel(
      rasterize(
        fromPoints([
          [7, 0],
          [7, 9],
        ]),
        { bounds: [7, 0, 7, 9] },
      ),
      60,
      119,
    ),
  ).toEqual([255, 0, 0]);
});

test.each([[undefined], [[0, 0, 1]], [[1, 0, 0, 1]], [[0, 0, Infinity, 1]]])("bounds of %j are refused", (wrong) => {
  expect(() => rasterize(fromPoints([[0, 0]]), { bounds: wrong })).toThrow(/^bounds is .* was expected\.$/);
});
