import { trainClassifier } from "@trajnet/engine";
import { boundsOf, InputError, type JobOptions, type Trajectory } from "@trajnet/preprocess";
import { findStops } from "./alerts/stops.js";
import { distancesFromPaths, usualStray } from "./alerts/stray.js";
import { measureFit } from "./count/fit.js";
import { type Discovery, discover, requireVehicles } from "./discover/discover.js";
import type { FoundRoute } from "./discover/routes.js";
import { PathIndex } from "./repair/path-index.js";
import { rounded } from "./repair/polyline.js";
import type { Roads } from "./repair/rejoin.js";
import { repairSample } from "./repair/repair-sample.js";
import { type Batches, movingTracks, sampleTracks } from "./repair/sample.js";
import { measureScale, type Scale } from "./repair/scale.js";
import { keyOf } from "./site/moved-legs.js";
import type { Position, Site } from "./site.js";

/** The network sees this many tracks in each epoch, shared among the routes as their traffic is. */
const TRAINING_TRACKS = 1000;
const EPOCHS = 30;

export interface LearnOptions extends JobOptions {
  /** For rows with frames and no times. */
  readonly fps?: number;
  /** Degrees clockwise from the top of the picture or map. Without it, movements get neutral names. */
  readonly north?: number;
  /** Which way y points, where the rows don't say. */
  readonly yAxis?: "up" | "down";
  /** Our name for each of the tracker's classes, as in `{ 2: "car" }`. */
  readonly classes?: Readonly<Record<string, string>>;
  /** Kept in the site, for whatever counts with it. */
  readonly timeZone?: string;
  readonly seed?: number;
}

/**
 * Learns a camera's legs and movements from a tracker's rows, in any order and with no labels. It stops reading once
 * it has a few thousand vehicles, so a long recording takes no more time or memory than a short one.
 *
 * @example
 * const site = await learnSite(readDetections(["tracks.csv"]), { fps: 10, north: 0 });
 */
export async function learnSite(batches: Batches, options: LearnOptions = {}): Promise<Site> {
  const { site, routes } = await survey(batches, options);
  return routes.length > 1 ? { ...site, model: await trainModel(routes, options) } : site;
}

/**
 * As {@link learnSite}, but trains no network. Counting with this site gives a partial track the busiest movement that
 * its ends allow.
 *
 * @example
 * const { legs, routes } = await discoverSite([detections], { fps: 10 });
 */
export async function discoverSite(batches: Batches, options: LearnOptions = {}): Promise<Site> {
  return (await survey(batches, options)).site;
}

async function survey(batches: Batches, options: LearnOptions): Promise<{ site: Site; routes: readonly FoundRoute[] }> {
  const { fps, north, classes, timeZone, signal, onProgress } = options;
  if (north !== undefined && !Number.isFinite(north))
    throw new InputError(`North is ${north}, where degrees were expected.`);
  const sample = await sampleTracks(batches, options);
  // With an id for every row, say, nothing moves, and there is no scale to repair by.
  if (movingTracks(sample.tracks).length === 0) requireVehicles(0);
  const scale = measureScale(sample, classes);
  // The paths found from a first repair let a second bridge longer gaps, which in turn gives better paths.
  const pass = (roads?: Roads): Discovery & Roads => {
    signal?.throwIfAborted();
    onProgress?.({ task: "discovering", done: roads ? 1 : 0, total: 2 });
    const found = discover(repairSample(sample, { scale, classes, roads }), scale);
    const paths = found.routes.flatMap((route) => route.paths);
    return { ...found, paths: new PathIndex(paths, scale) };
  };
  const found = pass(pass());
  const { space } = sample;
  const yAxis = options.yAxis ?? (space && (space.kind === "image" ? "down" : "up"));
  const distances = distancesFromPaths(
    found.vehicles.map(({ shape }) => shape.xy),
    found.paths,
  );
  const settings = Object.entries({ space, yAxis, fps, classes, timeZone }).filter(([, value]) => value !== undefined);
  const site: Site = {
    version: 1,
    edits: north === undefined ? [] : [{ kind: "north", degrees: north }],
    ...Object.fromEntries(settings),
    ...geometryOf(found, scale),
    fit: measureFit(distances),
    looseEnds: found.looseEnds,
    stray: usualStray(distances),
  };
  return { site, routes: found.routes };
}

const hundredths = (value: number): number => Math.round(100 * value) / 100 + 0;
const legId = (index: number): string => String.fromCharCode(65 + index);
const legsOf = ({ from, to }: FoundRoute) => ({ from: legId(from), to: legId(to) });

function geometryOf({ legs, middle, routes, vehicles }: Discovery, scale: Scale) {
  const round = (coordinate: number): number => rounded(coordinate, scale);
  const position = ([x, y]: Position): Position => [round(x), round(y)];
  const [minX, minY, maxX, maxY] = boundsOf(vehicles.map(({ shape }) => ({ xy: Float64Array.from(shape.xy) }))).map(
    round,
  );
  return {
    bounds: [minX, minY, maxX, maxY] as const,
    middle: position(middle),
    scale,
    legs: legs.map(({ x, y }, leg) => ({
      id: legId(leg),
      at: position([x, y]),
      entry: routes.some(({ from }) => from === leg),
      exit: routes.some(({ to }) => to === leg),
    })),
    routes: routes.map((route) => ({
      ...legsOf(route),
      vehicles: route.vehicles,
      checkpoint: position(route.checkpoint),
      paths: route.paths.map((xy) => xy.map(round)),
    })),
    stops: findStops(vehicles, scale).map(
      ({ x, y, dx, dy }) => [round(x), round(y), hundredths(dx), hundredths(dy)] as const,
    ),
  };
}

async function trainModel(routes: readonly FoundRoute[], { seed, signal, onProgress }: LearnOptions): Promise<string> {
  const total = routes.reduce((sum, { vehicles }) => sum + vehicles, 0);
  const tracks = routes.flatMap((route) => {
    const label = keyOf(legsOf(route));
    const length = Math.ceil((TRAINING_TRACKS * route.vehicles) / total);
    const draw = (i: number): Float64Array =>
      Float64Array.from(route.tracks[Math.floor((i * route.tracks.length) / length)]);
    return Array.from({ length }, (_, i): Trajectory => ({ id: `${label} ${i}`, xy: draw(i), label }));
  });
  const classifier = await trainClassifier(tracks, { partial: true, epochs: EPOCHS, seed, signal, onProgress });
  return classifier.toBytes().toBase64();
}
