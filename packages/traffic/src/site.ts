import type { Bounds, Space } from "@trajnet/preprocess";
import type { Fit } from "./count/fit.js";
import type { Scale } from "./repair/scale.js";
import type { Edit } from "./site/edits.js";

/** x and y, in the tracks' own coordinates. */
export type Position = readonly [number, number];

/** One road at the junction. */
export interface Leg {
  /** A letter. Discovered legs run A, B, C… around the junction. */
  readonly id: string;
  /** Where the road leaves the view. */
  readonly at: Position;
  /** Whether traffic arrives, and leaves, by this leg. A one-way leg has only one of the two. */
  readonly entry: boolean;
  readonly exit: boolean;
}

/** The traffic seen from one leg to another while learning. */
export interface Route {
  readonly from: string;
  readonly to: string;
  readonly vehicles: number;
  /** A partial track counts only if it passes this place, so that two pieces of one vehicle never both do. */
  readonly checkpoint: Position;
  /** Real tracks that between them cover the usual ways of driving it, the most typical first: x0, y0, x1, y1, … */
  readonly paths: readonly (readonly number[])[];
}

/** What was learnt about one camera, and the engineer's corrections. It is plain data: `site.json` holds just this. */
export interface Site {
  readonly version: 1;
  readonly space?: Space;
  /** Absent for plain x and y columns, whose left and right can't be told apart. */
  readonly yAxis?: "up" | "down";
  /** The settings that it was learnt with, which are the defaults when it counts. */
  readonly fps?: number;
  readonly classes?: Readonly<Record<string, string>>;
  readonly timeZone?: string;
  /** The box around all traffic. */
  readonly bounds: Bounds;
  /** A vehicle counts at the moment when it is nearest this point. */
  readonly middle: Position;
  readonly scale: Scale;
  /** As discovered. `layoutOf` gives the legs and movements with the edits applied. */
  readonly legs: readonly Leg[];
  readonly routes: readonly Route[];
  /** Places where traffic waits: x, y, and the way that it faces as a unit vector. */
  readonly stops: readonly (readonly [number, number, number, number])[];
  /** If far fewer vehicles keep to the routes' paths than this says, the view has changed. */
  readonly fit: Fit;
  /** The share of tracks' ends that stayed within the view after rejoining. The more there are, the warier it is. */
  readonly looseEnds: number;
  /** How far from the paths ordinary traffic strays, in sizes. */
  readonly stray: number;
  /** The model file of the TrajNet that places partial tracks, in Base64. A site with one route needs none. */
  readonly model?: string;
  /** Applied in order, so a later edit overrides an earlier one. */
  readonly edits: readonly Edit[];
}
