import type { Detections } from "./detections.js";
import { InputError } from "./input-error.js";
import { projectionAround } from "./projection.js";
import type { Trajectory } from "./trajectory.js";

/** The kind of coordinates that a track is in. */
export type Space =
  /** A camera's picture, with y down: pixels, or fractions of the picture's width and height. */
  | { readonly kind: "image"; readonly unit: "pixel" | "fraction" }
  /** A plane on the ground, with y up. */
  | { readonly kind: "map"; readonly unit: "metre" | "foot" }
  /** Metres east and north of `origin`, a longitude and a latitude in degrees. */
  | { readonly kind: "geographic"; readonly origin: readonly [number, number] };

const METRES = { metre: 1, foot: 0.3048 };
const UNIT_NAMES = { pixel: "pixels", fraction: "fractions of the picture", metre: "metres", foot: "feet" };

/**
 * Names a kind of coordinates, for a message.
 *
 * @example
 * describeSpace({ kind: "image", unit: "pixel" }); // "image coordinates (pixels, y down)"
 */
export function describeSpace(space: Space | undefined): string {
  if (space === undefined) return "plain x and y";
  if (space.kind === "geographic") return "longitude and latitude";
  return `${space.kind} coordinates (${UNIT_NAMES[space.unit]}, y ${space.kind === "image" ? "down" : "up"})`;
}

type Move = (x: number, y: number, out: Float64Array) => void;

/** How to get from one space to another: nothing if they agree, and an {@link InputError} if there is no way. */
function moveBetween(from: Space | undefined, to: Space | undefined, subject: string): Move | undefined {
  if (from?.kind === "geographic" && to?.kind === "geographic") {
    if (from.origin[0] === to.origin[0] && from.origin[1] === to.origin[1]) return undefined;
    const [source, target] = [projectionAround(from.origin), projectionAround(to.origin)];
    return (x, y, out) => {
      source.toDegrees(x, y, out);
      target.toMetres(out[0], out[1], out);
    };
  }
  if (from?.kind !== "geographic" && to?.kind !== "geographic") {
    // Plain x and y may be pixels or metres, but never metres from an origin that we chose.
    if (from === undefined || to === undefined || from.unit === to.unit) return undefined;
    if (from.kind === "map" && to.kind === "map") {
      const factor = METRES[from.unit] / METRES[to.unit];
      return (x, y, out) => {
        out[0] = x * factor;
        out[1] = y * factor;
      };
    }
  }
  throw new InputError(`${subject} in ${describeSpace(from)}, but the model was trained on ${describeSpace(to)}.`);
}

/**
 * Moves a track into a model's space: from one projection to another, or between feet and metres. A track that is
 * already there comes back as it is, and one in another kind of coordinates gets an {@link InputError}.
 *
 * @example
 * const feet = fromPoints([[10, 0]], { space: { kind: "map", unit: "foot" } });
 * intoSpace(feet, { kind: "map", unit: "metre" }).xy; // 3.048, 0
 */
export function intoSpace(track: Trajectory, space: Space | undefined): Trajectory {
  if (track.space === space) return track;
  const move = moveBetween(track.space, space, "The tracks are");
  if (move === undefined) return track;
  const xy = new Float64Array(track.xy.length);
  const point = new Float64Array(2);
  for (let i = 0; i < xy.length; i += 2) {
    move(track.xy[i], track.xy[i + 1], point);
    xy[i] = point[0];
    xy[i + 1] = point[1];
  }
  return { ...track, xy, space };
}

/**
 * {@link intoSpace} for a batch of detections.
 *
 * @example
 * detectionsIntoSpace(batch, { kind: "geographic", origin: [-2.9, 53.4] });
 */
export function detectionsIntoSpace(batch: Detections, space: Space | undefined): Detections {
  const move = moveBetween(batch.space, space, "The detections are");
  if (move === undefined) return batch;
  const [x, y] = [batch.x.slice(), batch.y.slice()];
  const point = new Float64Array(2);
  for (let i = 0; i < x.length; i++) {
    move(x[i], y[i], point);
    x[i] = point[0];
    y[i] = point[1];
  }
  if (batch.space?.kind !== "map") return { ...batch, x, y, space };
  move(1, 1, point);
  const resize = (sizes?: Float64Array): Float64Array | undefined => sizes?.map((size) => size * point[0]);
  return { ...batch, x, y, width: resize(batch.width), height: resize(batch.height), space };
}
