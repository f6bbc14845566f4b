import {
  detectionsIntoSpace,
  fromLongitudeLatitude,
  fromPoints,
  intoSpace,
  projectionAround,
} from "@trajnet/preprocess";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const PIXELS = { kind: "image", unit: "pixel" };
const METRES = { kind: "map", unit: "metre" };
const BERLIN = { kind: "geographic", origin: [13.4, 52.5] };

// The lengths of a degree of longitude and of latitude on WGS 84, as tables give them.
test.each([
  [0, 111_320, 110_574],
  [45, 78_847, 111_132],
  [75, 28_902, 111_618],
])("at latitude %i a degree is %i m wide and %i m high", (latitude, wide, high) => {
  const metres = new Float64Array(2);
  projectionAround([179.9995, latitude]).toMetres(-179.9995, latitude, metres);
  expect(Math.abs(1000 * metres[0] - wide)).toBeLessThan(1);
  projectionAround([10, latitude]).toMetres(10, latitude + 0.001, metres);
  expect(Math.abs(1000 * metres[1] - high)).toBeLessThan(1);
});

test("a track lands in the same place, whichever origin it was first projected around", async () => {
  const place = fc.tuple(fc.double({ min: -80, max: 80, noNaN: true }), fc.double({ min: -80, max: 80, noNaN: true }));
  await fc.assert(
    fc.property(place, place, (start, end) => {
      const direct = new Float64Array(2);
      projectionAround(BERLIN.origin).toMetres(...end, direct);
      const { xy } = intoSpace(fromLongitudeLatitude([start, end]), BERLIN);
      expect(Math.hypot(xy[2] - direct[0], xy[3] - direct[1])).toBeLessThan(1e-3);
    }),
    { seed: 1 },
  );
});

test("a track that is already in the space, or may be, comes back as it is", () => {
  for (const [own, space] of [
    [PIXELS, { ...PIXELS }],
    [BERLIN, structuredClone(BERLIN)],
    [undefined, PIXELS],
    [METRES, undefined],
  ]) {
    const track = fromPoints([[1, 2]], { space: own });
    expect(intoSpace(track, space)).toBe(track);
  }
});

test("feet become metres, sizes included", () => {
  const [ten, space] = [Float64Array.of(10), { kind: "map", unit: "foot" }];
  expect([...intoSpace(fromPoints([[10, 0]], { space }), METRES).xy]).toEqual([3.048, 0]);
  const { x, width } = detectionsIntoSpace({ id: ["1"], x: ten, y: ten, width: ten, height: ten, space }, METRES);
  expect([x[0], width[0], ten[0]]).toEqual([3.048, 3.048, 10]);
});

test.each([
  [PIXELS, METRES],
  [PIXELS, { kind: "image", unit: "fraction" }],
  [BERLIN, METRES],
  [BERLIN, undefined],
  [undefined, BERLIN],
])("tracks in %j are refused by a model in %j", (own, space) => {
  expect(() => intoSpace(fromPoints([[1, 2]], { space: own }), space)).toThrow(
    /^The tracks are in .* but the model was trained on/,
  );
});
