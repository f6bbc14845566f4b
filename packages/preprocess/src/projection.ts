import { InputError } from "./input-error.js";
import { fromPoints, type Point, type Trajectory } from "./trajectory.js";

/** A longitude and a latitude, in degrees. */
export type Origin = readonly [number, number];

/** Turns coordinates into others. Each method writes its x and y to `out`, so that a long track allocates nothing. */
export interface Projection {
  toMetres(longitude: number, latitude: number, out: Float64Array): void;
  toDegrees(east: number, north: number, out: Float64Array): void;
}

const RADIANS = Math.PI / 180;
// WGS 84.
const EQUATOR_RADIUS_METRES = 6_378_137;
const ECCENTRICITY_SQUARED = 0.006_694_379_990_14;

/**
 * Metres east and north of `origin`: the azimuthal equidistant projection of a sphere, with each axis scaled by the
 * WGS 84 ellipsoid's curvature there. It is true to scale near the origin, and can be undone anywhere on Earth.
 * Saved models hold only the origin, so this definition is part of their format.
 *
 * @example
 * const metres = new Float64Array(2);
 * projectionAround([0, 0]).toMetres(0.001, 0, metres); // 111.32, 0
 */
export function projectionAround([originLongitude, originLatitude]: Origin): Projection {
  const sinOrigin = Math.sin(originLatitude * RADIANS);
  const cosOrigin = Math.cos(originLatitude * RADIANS);
  const flattening = 1 - ECCENTRICITY_SQUARED * sinOrigin ** 2;
  const eastRadius = EQUATOR_RADIUS_METRES / Math.sqrt(flattening);
  const northRadius = (eastRadius * (1 - ECCENTRICITY_SQUARED)) / flattening;
  return {
    toMetres(longitude, latitude, out) {
      const turn = (longitude - originLongitude) * RADIANS;
      const sin = Math.sin(latitude * RADIANS);
      const cos = Math.cos(latitude * RADIANS);
      const meridian = cos * Math.cos(turn);
      const east = cos * Math.sin(turn);
      const north = cosOrigin * sin - sinOrigin * meridian;
      const chord = Math.sqrt(east * east + north * north);
      const stretch = chord === 0 ? 1 : Math.atan2(chord, sinOrigin * sin + cosOrigin * meridian) / chord;
      out[0] = eastRadius * stretch * east;
      out[1] = northRadius * stretch * north;
    },
    toDegrees(eastMetres, northMetres, out) {
      const arc = Math.hypot(eastMetres / eastRadius, northMetres / northRadius);
      const shrink = arc === 0 ? 1 : Math.sin(arc) / arc;
      const east = (shrink * eastMetres) / eastRadius;
      const north = (shrink * northMetres) / northRadius;
      const meridian = cosOrigin * Math.cos(arc) - sinOrigin * north;
      out[0] = originLongitude + Math.atan2(east, meridian) / RADIANS;
      out[1] = Math.atan2(sinOrigin * Math.cos(arc) + cosOrigin * north, Math.hypot(east, meridian)) / RADIANS;
    },
  };
}

/**
 * A round origin within a few kilometres of a position, so that files of one place tend to share it.
 *
 * @example
 * originNear(-2.925173, 53.44451); // [-2.9, 53.4]
 */
export function originNear(longitude: number, latitude: number): Origin {
  // Adding zero turns -0 into 0, which JSON would not keep.
  return [Math.round(longitude * 10) / 10 + 0, Math.round(latitude * 10) / 10 + 0];
}

/**
 * Whether two numbers can be a longitude and a latitude. Longitudes from 0 to 360 count too.
 *
 * @example
 * isOnEarth(37.4, 126.7); // false: the latitude came first
 */
export function isOnEarth(longitude: number, latitude: number): boolean {
  return longitude >= -180 && longitude <= 360 && Math.abs(latitude) <= 90;
}

/**
 * Makes a track in metres from `[longitude, latitude]` pairs.
 *
 * @example
 * fromLongitudeLatitude([[-2.9252, 53.4445], [-2.9235, 53.445]], { id: "bus 14" });
 */
export function fromLongitudeLatitude(
  positions: readonly Point[],
  fields: Partial<Omit<Trajectory, "xy" | "space">> = {},
): Trajectory {
  const track = fromPoints(positions, fields);
  const { id, xy } = track;
  const origin = originNear(xy[0], xy[1]);
  const projection = projectionAround(origin);
  for (let i = 0; i < xy.length; i += 2) {
    if (!isOnEarth(xy[i], xy[i + 1])) {
      throw new InputError(
        `Track "${id}", point ${i / 2 + 1}: ${xy[i]}, ${xy[i + 1]} is not a longitude and a latitude.`,
      );
    }
    projection.toMetres(xy[i], xy[i + 1], xy.subarray(i));
  }
  return { ...track, space: { kind: "geographic", origin } };
}
