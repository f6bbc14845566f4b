import {
  applyScaling,
  checkTrack,
  copyMovingPoints,
  fitScaling,
  InputError,
  intoSpace,
  type Scaling,
  type Space,
  sampleSpline,
  type Trajectory,
} from "@trajnet/preprocess";

/** How a raw track becomes a network's input. It is fitted on the training tracks, and travels in the model. */
export interface Preparation {
  readonly points: number;
  readonly collapseStops: boolean;
  /** The scene's scaling, or `"track"` to centre and size each track alone. */
  readonly scaling: Scaling | "track";
  /** The training tracks' coordinates, where their file named them. */
  readonly space?: Space;
}

const KEPT_SCRATCH = new Float64Array(8192);

/** Above all that `prepare` gives, and low enough that 32-bit sums of squares stay finite. */
export const MAX_INPUT = 1e9;

/** Fills `out` with a track's resampled points, in the model's space and not yet scaled. */
export function sampleTrack(track: Trajectory, preparation: Omit<Preparation, "scaling">, out: Float64Array): void {
  checkTrack(track);
  const { xy } = preparation.space ? intoSpace(track, preparation.space) : track;
  if (preparation.collapseStops) {
    const kept = xy.length <= KEPT_SCRATCH.length ? KEPT_SCRATCH : new Float64Array(xy.length);
    sampleSpline(kept, out, copyMovingPoints(xy, kept));
  } else sampleSpline(xy, out);
}

/** Writes one track's resampled points to `inputs`, scaled, from index `at`. */
export function scaleTrack(xy: Float64Array, { scaling }: Preparation, inputs: Float32Array, at: number): void {
  applyScaling(xy, scaling === "track" ? fitScaling(xy) : scaling, inputs, at);
}

/**
 * Resamples and scales tracks to a network's input, [tracks, points, 2].
 *
 * @example
 * prepareTracks(tracks, classifier.model.preparation);
 */
export function prepareTracks(tracks: readonly Trajectory[], preparation: Preparation): Float32Array {
  const xy = new Float64Array(2 * preparation.points);
  const inputs = new Float32Array(tracks.length * xy.length);
  for (let i = 0; i < tracks.length; i++) {
    sampleTrack(tracks[i], preparation, xy);
    scaleTrack(xy, preparation, inputs, i * xy.length);
  }
  return inputs;
}

/** The number of tracks in a network's input. Throws an `InputError` unless it is whole tracks. */
export function countTracks(inputs: Float32Array, points: number): number {
  if (!(inputs instanceof Float32Array)) throw new InputError("predict takes the Float32Array that prepare returns.");
  if (inputs.length % (2 * points) === 0) return inputs.length / (2 * points);
  throw new InputError(`predict got ${inputs.length} numbers, where a multiple of ${2 * points} was expected.`);
}

/**
 * The number of tracks in a network's input. Throws an `InputError` unless it is whole tracks of finite numbers.
 *
 * @example
 * countInputs(new Float32Array(64), 16); // 2
 */
export function countInputs(inputs: Float32Array, points: number): number {
  const count = countTracks(inputs, points);
  for (let i = 0; i < inputs.length; i++) {
    if (!(Math.abs(inputs[i]) <= MAX_INPUT)) {
      const track = Math.floor(i / (2 * points)) + 1;
      throw new InputError(`predict got ${inputs[i]} in track ${track}, where a number within ±1e9 was expected.`);
    }
  }
  return count;
}
