/** The kind of coordinates that a track is in. */
export type Space =
  /** A camera's picture, with y down: pixels, or fractions of the picture's width and height. */
  | { readonly kind: "image"; readonly unit: "pixel" | "fraction" }
  /** A plane on the ground, with y up. */
  | { readonly kind: "map"; readonly unit: "metre" | "foot" }
  /** Metres east and north of `origin`, a longitude and a latitude in degrees. */
  | { readonly kind: "geographic"; readonly origin: readonly [number, number] };
