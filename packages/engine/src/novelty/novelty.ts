import type { Random } from "@trajnet/preprocess";
import type { Preparation } from "../preparation.js";
import type { Tensors } from "../weights.js";
import { noveltyThreshold } from "./calibrate.js";
import { summarise } from "./summarise.js";
import { type Distance, distanceTo, stationsOf, type TypicalTrack } from "./typical-tracks.js";

/** The typical tracks, [tracks, stations, 2], and the distance from each at which novelty is 1, [tracks]. */
const TRACKS = "novelty/tracks";
const REACH = "novelty/reach";

const MOST_STATIONS = 16;
/** Enough shapes for the typical tracks and the threshold to settle, however large the training set. */
const ENOUGH_SHAPES = 4096;
/** A class keeps this many tracks, if it has them, when a large set is sampled. */
const LEAST_OF_CLASS = 20;
const ENOUGH_CLASSES = 32;
const FOLDS = 5;
const ENOUGH_HELD_OUT = 2000;
/** In widths. However alike the training tracks are, one this near to a typical track is not novel. */
const LEAST_THRESHOLD = 2;
/** Scaled alone, a track that never moves lies amid all shapes, and is like none of them. */
const DOT_NOVELTY = 2;

/** The tracks that count as normal. */
export interface NormalTracks {
  readonly points: number;
  /** Each track's class, from 0. */
  readonly classes: Int32Array;
  /** Writes a track's prepared points to `inputs`, from index `at`. */
  readonly draw: (track: number, inputs: Float32Array, at: number) => void;
  /** Whether each draw of a track differs, as its crops do. */
  readonly varied: boolean;
}

/** Learns what is normal, as tensors for the model file. The threshold comes from cross-validation. */
export function fitNovelty(normal: NormalTracks, random: Random): Tensors {
  const classes = drawShapes(normal, random);
  const heldOut: number[] = [];
  for (let fold = 0; fold < FOLDS && heldOut.length < ENOUGH_HELD_OUT; fold++) {
    // A class's only track is never held out: its distance would be that of an unknown class.
    const isHeld = (tracks: readonly unknown[], i: number): boolean => tracks.length > 1 && i % FOLDS === fold;
    const held = classes.flatMap((tracks) => tracks.filter((_, i) => isHeld(tracks, i)).flat());
    const distance = distanceTo(summarise(classes.map((tracks) => tracks.filter((_, i) => !isHeld(tracks, i)).flat())));
    for (const shape of held) heldOut.push(distance(shape, 0));
  }
  const typical = summarise(classes.map((tracks) => tracks.flat()));
  const threshold = Math.max(LEAST_THRESHOLD, heldOut.length > 0 ? noveltyThreshold(heldOut) : halfwayBetween(typical));
  return {
    [TRACKS]: {
      shape: [typical.length, typical[0].shape.length / 2, 2],
      values: Float32Array.from(typical.flatMap(({ shape }) => [...shape])),
    },
    [REACH]: { shape: [typical.length], values: Float32Array.from(typical, ({ width }) => width * threshold) },
  };
}

/** Gives the novelty of the prepared track that starts at an index of `inputs`. */
export function noveltyScorer(tensors: Tensors, { points, scaling }: Preparation): Distance {
  const { shape, values } = tensors[TRACKS];
  const size = 2 * shape[1];
  const typical = Array.from(tensors[REACH].values, (width, i) => ({
    shape: values.subarray(i * size, (i + 1) * size),
    width,
  }));
  const distance = distanceTo(typical, points);
  if (scaling !== "track" || typical.some(({ shape }) => isDot(shape, 0, size))) return distance;
  return (inputs, at) => Math.max(distance(inputs, at), isDot(inputs, at, 2 * points) ? DOT_NOVELTY : 0);
}

function isDot(values: Float32Array, at: number, size: number): boolean {
  for (let i = at; i < at + size; i++) if (values[i] !== 0) return false;
  return true;
}

/** Whether a model file's tensors hold what {@link noveltyScorer} needs. */
export function hasNovelty(tensors: Tensors, points: number): boolean {
  const [count, stations, ...axes] = tensors[TRACKS]?.shape ?? [];
  const sized = count >= 1 && stations >= 2 && stations <= points && String(axes) === "2";
  return sized && String(tensors[REACH]?.shape) === String(count) && tensors[REACH].values.every((reach) => reach > 0);
}

/** One track of each class shows no scatter. All that is known then is how far apart the first few classes are. */
function halfwayBetween(typical: readonly TypicalTrack[]): number {
  const some = typical.slice(0, ENOUGH_CLASSES);
  const gaps = some.map((own) => distanceTo(some.filter((other) => other !== own))(own.shape, 0));
  return gaps.sort((a, b) => a - b)[gaps.length >> 1] / 2;
}

/** By class, then by track in random order, the shapes drawn from that track. */
function drawShapes({ points, classes, draw, varied }: NormalTracks, random: Random): Float32Array[][][] {
  const members: number[][] = [];
  for (const track of random.shuffle([...classes.keys()])) {
    members[classes[track]] ??= [];
    members[classes[track]].push(track);
  }
  const stations = stationsOf(points, Math.min(points, MOST_STATIONS));
  const input = new Float32Array(2 * points);
  const shapeOf = (track: number): Float32Array => {
    draw(track, input, 0);
    const shape = new Float32Array(2 * stations.length);
    for (let i = 0; i < shape.length; i++) shape[i] = input[stations[i >> 1] + (i & 1)];
    return shape;
  };
  const share = ENOUGH_SHAPES / classes.length;
  const draws = varied ? Math.ceil(share) : 1;
  return members.map((tracks) =>
    tracks
      .slice(0, Math.max(LEAST_OF_CLASS, share * tracks.length))
      .map((track) => Array.from({ length: draws }, () => shapeOf(track))),
  );
}
