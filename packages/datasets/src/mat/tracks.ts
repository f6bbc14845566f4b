import { type Detections, InputError } from "@trajnet/preprocess";
import type { Bytes } from "../read/bytes.js";
import type { Reading } from "../read/reading.js";
import { listed, quoted } from "../read/wording.js";
import { bare } from "../table/names.js";
import { collect, readMat } from "./file.js";
import { isLabelName, type MatTrack, sliceOf, tracksOf, wordsOf } from "./layouts.js";
import type { MatValue } from "./values.js";

type Variables = Map<string, MatValue>;

/** The words of a name that tell one data set from another: "train" in tracks_train and in labels_train. */
const setOf = (name: string): string =>
  bare(name).replace(/tracks?|traj(ector(y|ies))?s?|data|labels?|class(es)?|truth|^[xy]/g, "");

/** Reads the one set of tracks in a MAT file, with its labels. Tracks are numbered from 1, as in MATLAB. */
export async function* readMatTracks(bytes: Bytes, reading: Reading): AsyncGenerator<Detections> {
  const { name, findings, facts } = reading;
  const variables = unnested(await readMat(await collect(bytes, name), name));
  const vectors = labelVectors(variables);
  const [variable, tracks] = chooseTracks(
    variables,
    [...vectors.values()].map(({ length }) => length),
    reading,
  );
  const [labelName, labels] = chooseLabels(vectors, variable, tracks, reading) ?? [];
  findings.found("MAT", { x: variable, y: variable, ...(labelName && { label: labelName }) });
  facts.wholeTracks = true;
  // CROSS's test file marks the tracks that belong to no class.
  const abnormal = variable === "tracks" ? wordsOf(variables.get("abnormal_offline")) : undefined;

  for (const [index, track] of tracks.entries()) {
    const where = `${name}, ${variable} ${index + 1}`;
    const kept: number[] = [];
    for (let point = 0; point < track.x.length; point++) {
      const sum = track.x[point] + track.y[point] + (track.t?.[point] ?? 0);
      if (Number.isFinite(sum)) kept.push(point);
      else if (Number.isNaN(sum)) findings.skip("no position", `${where}, point ${point + 1}`);
      else
        throw new InputError(
          `${where}, point ${point + 1}: a coordinate is ${sum}, where a finite number was expected.`,
        );
    }
    if (track.x.length === 0) findings.skip("an empty track", where);
    if (kept.length === 0) continue;
    const pick = (values: Float64Array): Float64Array =>
      kept.length === values.length ? values : Float64Array.from(kept, (point) => values[point]);
    const label = abnormal?.[index] === "1" ? "" : (labels?.[index] ?? track.label);
    yield {
      id: Array(kept.length).fill(track.id || String(index + 1)),
      x: pick(track.x),
      y: pick(track.y),
      ...(track.t && { t: pick(track.t), clock: "relative" }),
      ...(label !== undefined && { label: Array(kept.length).fill(label) }),
    };
  }
}

/** Adds the fields of a lone struct as variables of their own, such as "train.tracks". */
function unnested(variables: Variables): Variables {
  // A map's loop also visits what is added to it on the way.
  for (const [name, value] of variables) {
    if (value.kind !== "structs" || value.structs.length !== 1) continue;
    for (const [field, inner] of value.structs[0]) variables.set(`${name}.${field}`, inner);
  }
  return variables;
}

function labelVectors(variables: Variables): Map<string, string[]> {
  const vectors = new Map<string, string[]>();
  for (const [name, value] of variables) {
    // The makers of CROSS put the class in the last of three rows, and those of TRAFFIC in the second of two columns.
    const isCross = name.startsWith("labels") && value.shape[0] === 3 && value.shape[1] > 3;
    const isTraffic = name === "truth" && value.shape[1] === 2 && variables.has("tracks_traffic");
    const words = wordsOf(isCross ? sliceOf(value, "row", 2) : isTraffic ? sliceOf(value, "column", 1) : value);
    if (words !== undefined) vectors.set(name, words);
  }
  return vectors;
}

function chooseTracks(variables: Variables, labelCounts: number[], { name, options }: Reading): [string, MatTrack[]] {
  const described = listed(
    [...variables].map(([variable, { shape, kind }]) => `${quoted(variable)} (${shape.join("×")} ${kind})`),
  );
  const { variable: chosen } = options;
  if (chosen !== undefined && !variables.has(chosen))
    throw new InputError(`${name} has no variable ${quoted(chosen)}, only ${described}.`);
  const sets = [...variables].flatMap(([variable, value]): [string, MatTrack[]][] => {
    const tracks = chosen === undefined || variable === chosen ? tracksOf(value, labelCounts) : undefined;
    return tracks ? [[variable, tracks]] : [];
  });
  // A struct that only gathers other variables may pass for a single track.
  const larger = sets.filter(([, tracks]) => tracks.length > 1);
  if (sets.length === 1 || larger.length === 1) return larger[0] ?? sets[0];
  if (sets.length === 0) {
    const holds = variables.size > 0 ? `It holds ${described}` : "It is empty";
    throw new InputError(
      `${name} has no tracks${chosen ? ` in ${quoted(chosen)}` : ""}, as cells of T×2 or 2×T, an N×T×2 array or structs with x and y. ${holds}.`,
    );
  }
  const names = listed(sets.map(([variable]) => quoted(variable)));
  throw new InputError(
    `${name} has ${sets.length} sets of tracks: ${names}. Choose one with --variable ${sets[0][0]}.`,
  );
}

function chooseLabels(
  vectors: Map<string, string[]>,
  variable: string,
  tracks: readonly MatTrack[],
  reading: Reading,
): [string, string[]] | undefined {
  const { name, options, findings } = reading;
  const fitting = [...vectors].filter(([, words]) => words.length === tracks.length);
  const chosen = options.columns?.label;
  if (chosen !== undefined) {
    const found = fitting.find(([vector]) => vector === chosen);
    if (found || chosen === "") return found;
    throw new InputError(
      `${name} has no variable ${quoted(String(chosen))} with a label for each of its ${tracks.length} tracks.`,
    );
  }
  if (tracks.some(({ label }) => label !== undefined)) return undefined;
  const named = fitting.filter(([vector]) => isLabelName(vector.split(".").at(-1) as string));
  const paired = named.filter(([vector]) => setOf(vector) === setOf(variable));
  const candidates = [paired, named].find((some) => some.length > 0) ?? [];
  if (candidates.length === 1) return candidates[0];
  const names = listed((candidates.length > 0 ? candidates : fitting).map(([vector]) => quoted(vector)));
  if (candidates.length > 1)
    throw new InputError(
      `${name} has several sets of labels: ${names}. Choose one with --columns label=${candidates[0][0]}.`,
    );
  const misfit = [...vectors].find(([vector]) => isLabelName(vector));
  if (fitting.length > 0)
    findings.note(
      "labels",
      `${name}: no variable is named as labels. To use one of ${names}, give --columns label=${fitting[0][0]}.`,
    );
  else if (misfit)
    findings.note(
      "labels",
      `${name}: ${quoted(misfit[0])} is not used, as it has ${misfit[1].length} values for ${tracks.length} tracks.`,
    );
  return undefined;
}
