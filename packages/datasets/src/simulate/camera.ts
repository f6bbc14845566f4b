import type { Vehicle } from "./traffic.js";

/** A vehicle's box in the picture, in pixels: its centre and size. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const [PICTURE_WIDTH, PICTURE_HEIGHT, FOCAL_PIXELS] = [1920, 1080, 1400];
/** It stands south-south-west of the junction, on a mast, and looks at the middle. */
const [BEARING, DISTANCE_METRES, HEIGHT_METRES] = [Math.PI / 6, 72, 42];
const [SIN_BEARING, COS_BEARING] = [Math.sin(BEARING), Math.cos(BEARING)];
const RANGE_METRES = Math.hypot(DISTANCE_METRES, HEIGHT_METRES);
const [SIN_TILT, COS_TILT] = [HEIGHT_METRES / RANGE_METRES, DISTANCE_METRES / RANGE_METRES];

/** Where north points at the junction's middle, in degrees clockwise from the top of the picture. */
export const NORTH_DEGREES = Math.round(360 + (Math.atan2(-SIN_BEARING, COS_BEARING * SIN_TILT) * 180) / Math.PI);

/** Writes the box around a vehicle to `box`, and says whether all of it is in the picture. */
export function boxOf({ route, along, offset, body }: Vehicle, box: Box): boolean {
  const metre = Math.floor(along);
  const [toEast, toNorth] = [route.east[metre + 1] - route.east[metre], route.north[metre + 1] - route.north[metre]];
  const east = route.east[metre] + (along - metre) * toEast + offset * toNorth;
  const north = route.north[metre] + (along - metre) * toNorth - offset * toEast;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let corner = 0; corner < 8; corner++) {
    const ahead = ((corner & 1) - 0.5) * body.length;
    const aside = (((corner >> 1) & 1) - 0.5) * body.width;
    const up = (corner >> 2) * body.height;
    const cornerEast = east + ahead * toEast + aside * toNorth;
    const cornerNorth = north + ahead * toNorth - aside * toEast;
    const away = cornerEast * SIN_BEARING + cornerNorth * COS_BEARING;
    const zoom = FOCAL_PIXELS / (RANGE_METRES + away * COS_TILT - up * SIN_TILT);
    const x = PICTURE_WIDTH / 2 + zoom * (cornerEast * COS_BEARING - cornerNorth * SIN_BEARING);
    const y = PICTURE_HEIGHT / 2 - zoom * (away * SIN_TILT + up * COS_TILT);
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  box.x = (left + right) / 2;
  box.y = (top + bottom) / 2;
  box.width = right - left;
  box.height = bottom - top;
  return left >= 0 && top >= 0 && right <= PICTURE_WIDTH && bottom <= PICTURE_HEIGHT;
}
