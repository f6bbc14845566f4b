import { InputError, wholeNumber } from "./input-error.js";
import { type Bounds, checkTrack, type Trajectory } from "./trajectory.js";

/** A picture. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  /** Red, green and blue bytes, row by row. */
  readonly data: Uint8Array;
}

export interface RasterOptions {
  /** The part of the plane that fills the picture. Its least x and y are the top left pixel. */
  readonly bounds: Bounds;
  /** The picture's width and height in pixels: 120 by default. */
  readonly size?: number;
  /** The radius of a point's disc in pixels: 2 by default, and 0 for one pixel. */
  readonly markerRadius?: number;
}

/**
 * The gradient conversion: on black, point i of M (counted from 1) is a marker whose hue is i/M of the way round the
 * colour wheel, which is i/M × 180 in OpenCV's units. No line joins the markers, and a later one covers an earlier one.
 * What lies outside the bounds is cut off.
 *
 * @example
 * rasterize(resample(track, { points: 16 }), { bounds: [0, 0, 1920, 1080] }); // { width: 120, height: 120, data }
 */
export function rasterize(track: Trajectory, { bounds, size = 120, markerRadius = 2 }: RasterOptions): Raster {
  checkTrack(track);
  checkBounds(bounds);
  wholeNumber("size", size, { least: 1, most: 8192 });
  wholeNumber("markerRadius", markerRadius, { least: 0, most: 256 });
  const [minX, minY, maxX, maxY] = bounds;
  const pixelOf = (value: number, least: number, most: number): number =>
    Math.round((size - 1) * (value === least && value === most ? 0.5 : (value - least) / (most - least)));

  const raster = { width: size, height: size, data: new Uint8Array(3 * size * size) };
  const count = track.xy.length / 2;
  for (let i = 0; i < count; i++) {
    const [column, row] = [pixelOf(track.xy[2 * i], minX, maxX), pixelOf(track.xy[2 * i + 1], minY, maxY)];
    drawDisc(raster, column, row, markerRadius, colorOfHue((i + 1) / count));
  }
  return raster;
}

function checkBounds(bounds: Bounds): void {
  if (bounds?.length === 4 && bounds.every(Number.isFinite) && bounds[0] <= bounds[2] && bounds[1] <= bounds[3]) return;
  throw new InputError(`bounds is [${bounds ?? ""}], where finite [minX, minY, maxX, maxY] was expected.`);
}

/** HSV to RGB at full saturation and value. `turns` is 0 or 1 for red. */
function colorOfHue(turns: number): number[] {
  return [5, 3, 1].map((offset) => {
    const sector = (offset + 6 * turns) % 6;
    return Math.round(255 * (1 - Math.max(0, Math.min(sector, 4 - sector, 1))));
  });
}

function drawDisc({ width, height, data }: Raster, column: number, row: number, radius: number, color: number[]): void {
  for (let y = Math.max(0, row - radius); y <= Math.min(height - 1, row + radius); y++) {
    for (let x = Math.max(0, column - radius); x <= Math.min(width - 1, column + radius); x++) {
      if ((x - column) ** 2 + (y - row) ** 2 <= radius ** 2) data.set(color, 3 * (y * width + x));
    }
  }
}
