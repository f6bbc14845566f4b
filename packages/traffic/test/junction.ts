import { seededRandom } from "@trajnet/preprocess";
import { createCounter } from "../src/count/counter.js";

// Made-up junctions of any shape, with known answers. The ground is in metres, with north up and the middle at 0, 0.

const LANE = 3.5;
const STOP_LINE = 12;
const FPS = 10;

/** A place `out` metres along the leg with this bearing, and `right` metres to the right of a driver who leaves by it. */
export function onLeg(bearing, out, right) {
  const [east, north] = [Math.sin((bearing * Math.PI) / 180), Math.cos((bearing * Math.PI) / 180)];
  return [out * east + right * north, out * north - right * east];
}

/** Corners of the way from one leg to another. `side` is 1 where traffic keeps right, and -1 where it keeps left. */
export function way(from, to, { side = 1, lane = 0, reach = 50 } = {}) {
  const offset = side * LANE * (0.5 + lane);
  const [a, d] = [onLeg(from, STOP_LINE, -offset), onLeg(to, STOP_LINE, offset)];
  const [b, c] = [onLeg(from, STOP_LINE / 2, -offset), onLeg(to, STOP_LINE / 2, offset)];
  const turn = Array.from({ length: 13 }, (_, i) => {
    const [s, r] = [i / 12, 1 - i / 12];
    return [0, 1].map((k) => r ** 3 * a[k] + 3 * r * r * s * b[k] + 3 * r * s * s * c[k] + s ** 3 * d[k]);
  });
  return [onLeg(from, reach, -offset), ...turn, onLeg(to, reach, offset)];
}

/**
 * The rows of one road user who follows `corners`. `wait` is `{ at: metres, seconds }`, and `hidden` lists the spans
 * of seconds, from its start, during which it is not seen. After each it has a new id.
 */
export function drive(id, corners, { start = 0, speed = 9, wait, hidden = [], kind = "car" } = {}) {
  const steps = corners.slice(1).map((corner, i) => Math.hypot(corner[0] - corners[i][0], corner[1] - corners[i][1]));
  const rows = [];
  let [metres, now, waited] = [0, speed, 0];
  for (let frame = 0; ; frame++) {
    let [i, left] = [0, metres];
    while (i < steps.length && left > steps[i]) left -= steps[i++];
    if (i === steps.length) return rows;
    const [x, y] = [0, 1].map((k) => corners[i][k] + ((corners[i + 1][k] - corners[i][k]) * left) / steps[i]);
    const seconds = frame / FPS;
    const piece = hidden.filter(([, until]) => seconds >= until).length;
    if (!hidden.some(([from, until]) => seconds >= from && seconds < until)) {
      rows.push({ id: piece ? `${id}.${piece}` : `${id}`, t: (Math.round(start * FPS) + frame) / FPS, x, y, kind });
    }
    const braking = wait && waited < wait.seconds;
    now = Math.min(speed, now + 2.5 / FPS, braking ? Math.sqrt(6 * Math.max(0, wait.at - metres)) : speed);
    if (now === 0) waited += 1 / FPS;
    metres += now / FPS;
  }
}

/** Traffic among `legs`, which are bearings, or `{ bearing, only: "in" | "out" }`. A share `broken` loses its id once. */
export function traffic(legs, options = {}) {
  const { vehicles = 150, side = 1, lanes = 1, reach = 50, broken = 0.3, seed = 1, start = 0, except } = options;
  const random = seededRandom(seed);
  const bearings = (not) => legs.filter((leg) => leg.only !== not).map((leg) => leg.bearing ?? leg);
  const pairs = bearings("out").flatMap((from) =>
    bearings("in").flatMap((to) => (from === to || except?.(from, to) ? [] : [[from, to]])),
  );
  const truth = new Map();
  const rows = Array.from({ length: vehicles }, (_, i) => {
    const [from, to] = pairs[i < pairs.length ? i : random.integer(pairs.length)];
    const lostAt = 1 + 8 * random.uniform();
    truth.set(`v${i}`, { from, to });
    return drive(`v${i}`, way(from, to, { side, reach, lane: random.integer(lanes) + 0.08 * random.normal() }), {
      start: start + 3 * i + random.uniform(),
      speed: 8 + 3 * random.uniform(),
      wait: random.uniform() < 0.2 ? { at: reach - 14, seconds: 2 + 4 * random.uniform() } : undefined,
      hidden: random.uniform() < broken ? [[lostAt, lostAt + 0.2 + 1.3 * random.uniform()]] : [],
    });
  });
  return { rows: rows.flat(), truth };
}

/** A camera `back` metres south of the middle, and `up` metres above the road. */
const fromPole = (back, up) => (x, y) => [
  960 + (1400 * x) / (y + back),
  (1400 * up) / (y + back) - 200,
  1400 / (y + back),
];
const PIXELS = { kind: "image", unit: "pixel" };

/** How the ground appears: each gives x, y, and the length of a metre there. North is up in all of them. */
export const VIEWS = {
  map: { space: { kind: "map", unit: "metre" }, project: (x, y) => [x + 500_000, y + 5_000_000, 1] },
  plain: { project: (x, y) => [x / 1000, y / 1000, 1 / 1000] },
  drone: { space: PIXELS, boxes: 0, project: (x, y) => [600 + 10 * x, 600 - 10 * y, 10] },
  pole: { space: PIXELS, boxes: 0.5, project: fromPole(90, 40) },
  low: { space: PIXELS, boxes: 0.5, project: fromPole(70, 18) },
  "low, with no boxes": { space: PIXELS, project: fromPole(70, 18) },
};

/** Rows as one batch of detections in time order, with a tracker's jitter of 5 cm. */
export function seenFrom(view, unsorted) {
  const { space, boxes, project } = VIEWS[view];
  const random = seededRandom(2);
  const rows = unsorted.toSorted((a, b) => a.t - b.t);
  const seen = rows.map(({ x, y }) => project(x, y));
  const column = (of) => Float64Array.from(seen, of);
  return {
    id: rows.map(({ id }) => id),
    t: Float64Array.from(rows, ({ t }) => t),
    x: column(([x, , metre]) => x + 0.05 * metre * random.normal()),
    y: column(([, y, metre]) => y + (0.05 * random.normal() - 2.4 * (boxes ?? 0)) * metre),
    class: rows.map(({ kind }) => kind),
    ...(boxes !== undefined && { width: column((row) => 3.6 * row[2]), height: column((row) => 2.4 * row[2]) }),
    ...(space && { space }),
  };
}

/** Rows `from` up to `to` of a batch. */
export const slice = (batch, from, to) =>
  Object.fromEntries(
    Object.entries(batch).map(([key, value]) => [
      key,
      typeof value === "object" && "slice" in value ? value.slice(from, to) : value,
    ]),
  );

export async function count(site, ...batches) {
  const counter = await createCounter(site);
  const events = [...batches.flatMap((batch) => counter.push(batch)), ...counter.finish()];
  return {
    events,
    vehicles: events.flatMap((event) => event.vehicle ?? []),
    alerts: events.flatMap((event) => event.alert ?? []),
    misfit: counter.misfit(),
  };
}
