import type { Detections, Trajectory } from "@trajnet/preprocess";
import { Findings, type ReadReport } from "../read/findings.js";
import { checkSameSpace, nothingRead } from "../read/input-checks.js";
import { type Input, listInputs } from "../read/inputs.js";
import { naturallySorted } from "../read/natural-order.js";
import type { ReadOptions, TrackFile } from "../read/options.js";
import { quoted } from "../read/wording.js";
import { Part, placeParts } from "../study/timeline.js";
import { type Gathered, Gatherer } from "./gather.js";
import { isCrowded, reuses, sortByTime } from "./order.js";

export interface TrackOptions<LabelFile = TrackFile> extends ReadOptions {
  /** A table of id and label, such as the corrected output of `trajnet classify` or `trajnet cluster`. */
  readonly labels?: LabelFile;
  /** The point of a box to follow: the middle of its `bottom` edge (the default), or its `centre` if seen from above. */
  readonly anchor?: "bottom" | "centre";
}

/** Tracks, and how they were read. */
export interface TrackSet extends ReadReport {
  readonly tracks: Trajectory[];
  /** For each track, its file and any recording within that. */
  readonly sources: string[];
}

/**
 * Reads files in any known format, and groups their rows into tracks with points in time order.
 *
 * @example
 * const { tracks, skipped } = await readTracks(event.dataTransfer.files);
 */
export async function readTracks(
  files: TrackFile | Iterable<TrackFile>,
  options: TrackOptions = {},
): Promise<TrackSet> {
  const inputs = await listInputs(files, options);
  const findings = new Findings();
  const labelling = options.labels && (await import("./labels.js"));
  const labels = options.labels && (await labelling?.readLabels(options.labels, options));

  const gatherer = new Gatherer<Input>();
  let first: Detections | undefined;
  for (const input of inputs) {
    for await (const batch of input.read(findings)) {
      first = checkSameSpace(batch, first);
      if (options.anchor !== "centre") moveToGround(batch);
      // Where times come from frames, the frames add nothing.
      gatherer.add(
        findings.fps !== undefined && batch.clock === "relative" ? { ...batch, frame: undefined } : batch,
        input,
      );
    }
  }
  if (first === undefined) throw nothingRead(inputs, findings.report(inputs.length));

  const groups = inOrder(gatherer.finish());
  noteDoubts(groups, findings);
  const clock = placeInTime(groups, options, findings)[0]?.clock ?? first.clock;
  const hasFolders = new Set(inputs.map(({ folder }) => folder)).size > 1;
  const sources: string[] = [];
  let tracks = groups.flatMap((group) => {
    const { folder, inCompany, facts } = group.owner;
    const isFolderLabel = !labels && !findings.columns.label && (hasFolders || (inCompany && facts.singleTrack));
    const pieces = toTracks(group, isFolderLabel ? folder : "", findings);
    for (const _ of pieces) sources.push(group.source);
    return pieces;
  });
  if (labelling && labels && options.labels)
    tracks = labelling.applyLabels(tracks, labels, options.labels.name, findings);
  return { tracks, sources, ...findings.report(inputs.length, { space: first.space, clock }) };
}

function moveToGround({ y, height, space }: Detections): void {
  if (height === undefined || space?.kind !== "image") return;
  for (let i = 0; i < y.length; i++) y[i] += height[i] / 2 || 0;
}

/** Tracks keep the file's order. Where its rows were shuffled that order means nothing, and they go by their start. */
function inOrder(groups: Gathered<Input>[]): Gathered<Input>[] {
  if (2 * groups.filter(sortByTime).length <= groups.length) return groups;
  const sources = new Map([...new Set(groups.map(({ source }) => source))].map((source, place) => [source, place]));
  const place = ({ source }: Gathered<Input>): number => sources.get(source) as number;
  const start = ({ t, frame }: Gathered<Input>): number => (t ?? frame)?.[0] ?? 0;
  return naturallySorted(groups, ({ id }) => id).sort((a, b) => place(a) - place(b) || start(a) - start(b));
}

function toTracks(group: Gathered<Input>, folderLabel: string, findings: Findings): Trajectory[] {
  const { id, source, space, labels, count, owner } = group;
  const cuts = owner.facts.wholeTracks ? [] : reuses(group);
  if (cuts.length > 0) {
    findings.note(
      "reuse",
      `${source}: an id that comes back much later and far away, such as ${quoted(id)}, starts a new track.`,
    );
  }
  return [0, ...cuts].map((from, piece) => {
    const to = cuts[piece] ?? count;
    const track: { -readonly [Key in keyof Trajectory]: Trajectory[Key] } = {
      id,
      xy: cuts.length > 0 ? group.xy.slice(2 * from, 2 * to) : group.xy,
    };
    if (group.t) track.t = cuts.length > 0 ? group.t.slice(from, to) : group.t;
    const label =
      (typeof labels === "string" ? labels : commonest(labels.slice(from, to), group, findings)) || folderLabel;
    if (label !== "") track.label = label;
    if (space) track.space = space;
    return track;
  });
}

function commonest(labels: readonly string[], { id, source }: Gathered<Input>, findings: Findings): string {
  const counts = new Map<string, number>();
  for (const label of labels) if (label !== "") counts.set(label, (counts.get(label) ?? 0) + 1);
  if (counts.size > 1) {
    findings.note(
      "mixed labels",
      `${source}: a track whose rows have different labels, such as ${quoted(id)}, takes the commonest.`,
    );
  }
  return [...counts].reduce((most, other) => (other[1] > most[1] ? other : most), ["", 0])[0];
}

function noteDoubts(groups: readonly Gathered<Input>[], findings: Findings): void {
  const advice = "If that is wrong, choose the id with --columns id=….";
  const crowded = groups.find(isCrowded);
  if (crowded)
    findings.note(
      "crowded",
      `${crowded.source}: track ${quoted(crowded.id)} has several points at one time. ${advice} Where ids restart, add recording=….`,
    );
  if (groups.length > 1 && groups.every(({ count }) => count === 1))
    findings.note("points", `Every track has one point. ${advice}`);
  const tables = groups.filter(({ owner }) => owner.facts.isTable);
  const [lone, usual] = [true, undefined].map((is) => tables.find(({ owner }) => owner.facts.singleTrack === is));
  if (lone && usual)
    findings.note("stray", `${lone.source} has no track id column, unlike ${usual.source}, and is read as one track.`);
}

/** Moves each recording's times to where its name, or the files' order, puts it. */
function placeInTime(groups: readonly Gathered<Input>[], options: ReadOptions, findings: Findings): Part[] {
  // The files of one recording are already joined, so here they make one part.
  const parts = new Map<string, Part>();
  for (const group of groups) {
    if (group.owner.facts.wholeTracks) continue;
    if (!parts.has(group.source)) parts.set(group.source, new Part(group.owner, group.source));
    parts.get(group.source)?.see(group);
  }
  const placed = placeParts([...parts.values()], options, findings, (problem) =>
    findings.note("clash", `${problem}. Their tracks are kept apart.`),
  );
  for (const { source, t } of groups) {
    const seconds = parts.get(source)?.shift.seconds ?? 0;
    if (t && seconds !== 0) for (let i = 0; i < t.length; i++) t[i] += seconds;
  }
  return placed;
}
