// Lanes that blur together over a whole track are still apart somewhere, often before the stop line. So a bundle is cut
// on the one stretch where its tracks fall most clearly into groups, side by side.

import { meanOf, principalScores } from "@trajnet/preprocess";
import { nearestOn } from "../../repair/polyline.js";
import { bareGap } from "./gaps.js";
import { componentOf, fitMixture, histogramOf, plateauLikelihood } from "./mixture.js";
import { settle } from "./settle.js";
import { lengthOf, POINTS, type Shape, SIZE } from "./shape.js";
import { sidewaysOffsets } from "./sideways.js";

/** As a share of the bundle's length: about a tracker's noise, and a tenth of a lane. Finer detail makes no path. */
const RESOLUTION = 0.003;
/** The most lanes in one cut. More come from cutting again. */
const MOST_LANES = 4;
const FEWEST_TRACKS = 3;
/** In widths of a lane's scatter: the least distance between lanes, and that from which bare road lies between them. */
const LEAST_SEPARATION = 2.5;
const CLEAR_SEPARATION = 8;
/** The log of the odds that a cut needs, beyond the Bayesian information criterion, since many are tried. */
const LEAST_EVIDENCE = 5;
/** With enough tracks any bump is significant. Overlapping lanes must show as if there were no more than this many. */
const MOST_WITNESSES = 500;
/** As a share of a path's length: a track that ends this far from it is on another road, and not merely cut short. */
const OTHER_ROAD = 0.05;

interface Cut {
  readonly offsets: Float64Array;
  readonly lanes: number;
  readonly laneOf: (offset: number) => number;
  readonly clear: boolean;
  readonly merit: number;
}

/** Divides a bundle, given as indices into `shapes`, into its lanes. */
export function findLanes(
  shapes: readonly Shape[],
  bundle: readonly number[],
  mustBeClear = false,
): (readonly number[])[] {
  if (bundle.length < 2 * FEWEST_TRACKS) return [bundle];
  const best = cutsOfBundle(bundle.map((i) => shapes[i]))
    .filter(({ clear }) => clear || !mustBeClear)
    .sort((a, b) => Number(b.clear) - Number(a.clear) || b.merit - a.merit)
    .find((cut) => divide(bundle, cut).every((lane) => lane.length >= FEWEST_TRACKS));
  if (!best) return [bundle];
  const lanes = best.clear ? divide(bundle, best) : settle(shapes, divide(bundle, best));
  // Drivers change lanes. Cutting by overlapping lanes again would make a path of each way to do so.
  return lanes.length === 1 ? lanes : lanes.flatMap((lane) => findLanes(shapes, lane, mustBeClear || !best.clear));
}

/** The cuts on each stretch, along the direction in which the whole shapes vary most, and at each end. */
function cutsOfBundle(members: readonly Shape[]): Cut[] {
  const centre = meanOf(members);
  const resolution = RESOLUTION * lengthOf(centre);
  if (resolution === 0) return [];
  const stretches = sidewaysOffsets(members, centre);
  const overall = principalScores(members).map((score) => score / Math.sqrt(POINTS));
  return [
    ...stretches.flatMap((offsets) => cutsOf(offsets, resolution)),
    ...cutsOf(overall, resolution).filter((cut) => stretches.some((offsets) => liesSideBySide(cut, offsets))),
    ...cutsAtEnd(members, 0, resolution),
    ...cutsAtEnd(members, SIZE - 2, resolution),
  ];
}

/** Ways that share most of their length, as on a roundabout, may part only where they enter or leave. */
function cutsAtEnd(members: readonly Shape[], at: number, resolution: number): Cut[] {
  const offsets = principalScores(members.map((shape) => [shape[at], shape[at + 1]]));
  const isOff = (a: Shape, b: Shape): boolean =>
    nearestOn([...b], a[at], a[at + 1]).distance > OTHER_ROAD * lengthOf(b);
  return cutsOf(offsets, resolution).filter((cut) => {
    const groups = divide(members, cut);
    if (!cut.clear || groups.some((group) => group.length === 0)) return false;
    const centres = groups.map(meanOf);
    return centres.slice(1).some((centre, k) => isOff(centre, centres[k]) && isOff(centres[k], centre));
  });
}

/** Each number of lanes that explains the offsets better than one lane does, whether peaked or broad and flat, and any gap. */
function cutsOf(offsets: Float64Array, resolution: number): Cut[] {
  const histogram = histogramOf(offsets, resolution);
  const oneLane = Math.max(fitMixture(histogram, 1).logLikelihood, plateauLikelihood(histogram));
  const cuts: Cut[] = [];
  for (let lanes = 2; lanes <= Math.min(MOST_LANES, offsets.length / FEWEST_TRACKS); lanes++) {
    const mixture = fitMixture(histogram, lanes);
    const { means, width, logLikelihood } = mixture;
    const separation = Math.min(...means.slice(1).map((mean, k) => mean - means[k])) / width;
    const clear = separation >= CLEAR_SEPARATION;
    const witnesses = clear ? offsets.length : Math.min(offsets.length, MOST_WITNESSES);
    const evidence = witnesses * (logLikelihood - oneLane) - (lanes - 1) * Math.log(witnesses);
    if (separation >= LEAST_SEPARATION && evidence >= LEAST_EVIDENCE) {
      cuts.push({
        offsets,
        lanes,
        laneOf: (offset) => componentOf(offset, mixture),
        clear,
        merit: evidence * separation,
      });
    }
  }
  const gap = bareGap(histogram, FEWEST_TRACKS);
  if (gap !== undefined)
    cuts.push({ offsets, lanes: 2, laneOf: (offset) => Number(offset > gap), clear: true, merit: 0 });
  return cuts;
}

/** Whether a cut's groups are two standard deviations apart on a stretch, and so differ in more than their ends. */
function liesSideBySide(cut: Cut, offsets: Float64Array): boolean {
  const groups = divide([...offsets], cut);
  const means = groups.map((group) => group.reduce((sum, offset) => sum + offset, 0) / group.length);
  const squares = groups.reduce(
    (all, group, k) => group.reduce((sum, offset) => sum + (offset - means[k]) ** 2, all),
    0,
  );
  const deviation = Math.sqrt(squares / offsets.length);
  return means.slice(1).every((mean, k) => Math.abs(mean - means[k]) >= 2 * deviation);
}

function divide<Item>(items: readonly Item[], { offsets, lanes, laneOf }: Cut): Item[][] {
  const groups = Array.from({ length: lanes }, (): Item[] => []);
  for (let i = 0; i < items.length; i++) groups[laneOf(offsets[i])].push(items[i]);
  return groups;
}
