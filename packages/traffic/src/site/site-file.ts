import { InputError } from "@trajnet/preprocess";
import * as v from "valibot";
import type { Site } from "../site.js";
import { layoutOf } from "./layout.js";

const VERSION = 1;
/** Far above what learning makes, and low enough that no file takes long to open. */
const MOST_LEGS = 26;
const MOST_EDITS = 1000;

const number = v.pipe(v.number(), v.finite("a finite number"));
const positive = v.pipe(number, v.gtValue(0, "a number above 0"));
const notNegative = v.pipe(number, v.minValue(0, "a number of at least 0"));
const position = v.strictTuple([number, number], "x and y");
const fourNumbers = v.strictTuple([number, number, number, number], "four numbers");
const legId = v.pipe(v.string(), v.regex(/^[^\s-]+$/, "a name with no space or hyphen"));
const movement = v.string();

const edit = v.variant("kind", [
  v.object({ kind: v.literal("north"), degrees: number }),
  v.object({ kind: v.literal("rename"), movement, name: v.pipe(v.string(), v.regex(/\S/, "a name")) }),
  v.object({ kind: v.literal("merge"), movement, into: movement }),
  v.object({ kind: v.literal("ignore"), movement }),
  v.object({ kind: v.literal("forbid"), movement }),
  v.object({ kind: v.literal("leg"), leg: legId, at: position }),
  v.object({ kind: v.literal("exclude"), area: v.pipe(v.array(position), v.minLength(3, "three corners or more")) }),
]);

const space = v.variant("kind", [
  v.object({ kind: v.literal("image"), unit: v.picklist(["pixel", "fraction"]) }),
  v.object({ kind: v.literal("map"), unit: v.picklist(["metre", "foot"]) }),
  v.object({ kind: v.literal("geographic"), origin: position }),
]);

const path = v.pipe(
  v.array(number),
  v.check((xy) => xy.length >= 4 && xy.length % 2 === 0, "two or more pairs of x and y"),
);

const schema: v.GenericSchema<unknown, Site> = v.object({
  version: v.literal(VERSION),
  space: v.optional(space),
  yAxis: v.optional(v.picklist(["up", "down"])),
  fps: v.optional(positive),
  classes: v.optional(v.record(v.string(), v.string())),
  timeZone: v.optional(v.string()),
  edits: v.pipe(v.array(edit), v.maxLength(MOST_EDITS, `at most ${MOST_EDITS} edits`)),
  bounds: fourNumbers,
  middle: position,
  scale: v.object({
    size: v.strictTuple([number, number, number], "three numbers"),
    least: positive,
    foot: number,
    flattening: positive,
    jitter: notNegative,
    stepSeconds: positive,
  }),
  legs: v.pipe(
    v.array(v.object({ id: legId, at: position, entry: v.boolean(), exit: v.boolean() })),
    v.minLength(1, "one leg or more"),
  ),
  routes: v.array(
    v.object({
      from: legId,
      to: legId,
      vehicles: notNegative,
      checkpoint: position,
      paths: v.pipe(v.array(path), v.minLength(1, "one path or more")),
    }),
  ),
  stops: v.array(fourNumbers),
  fit: v.object({ sizes: positive, share: notNegative }),
  looseEnds: positive,
  stray: notNegative,
  model: v.optional(
    v.pipe(
      v.string(),
      v.check((text) => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text), "Base64"),
    ),
  ),
});

/**
 * Reads and checks the text of a `site.json`.
 *
 * @example
 * const site = parseSite(await readFile("site.json", "utf8"), "site.json");
 */
export function parseSite(text: string, fileName = "The site file"): Site {
  let json: { version?: unknown; legs?: unknown } | null;
  try {
    json = JSON.parse(text.trimStart());
  } catch (error) {
    throw new InputError(`${fileName} is not JSON: ${(error as Error).message.replace(/\s+/g, " ")}.`);
  }
  if (typeof json?.version === "number" && json.version > VERSION) {
    throw new InputError(
      `${fileName} is version ${json.version}, from a newer release; this one reads version ${VERSION}.`,
    );
  }
  if (json?.legs === undefined) throw new InputError(`${fileName} is not a site: it has no "legs".`);
  const result = v.safeParse(schema, json, {
    abortEarly: true,
    message: ({ expected }) => expected ?? "something else",
  });
  if (!result.success) {
    const [issue] = result.issues;
    const fault =
      issue.input === undefined ? "is missing" : `holds ${excerpt(issue.input)}, where ${issue.message} was expected`;
    throw new InputError(`${fileName}: "${v.getDotPath(issue)}" ${fault}.`);
  }
  checkNames(result.output, fileName);
  return result.output;
}

const excerpt = (value: unknown): string => JSON.stringify(value).replace(/^(.{40}).+/, "$1…");

/** An edit that names nothing would silently change nothing. */
function checkNames(site: Site, fileName: string): void {
  const found = new Set(site.legs.map(({ id }) => id));
  const ids = new Set([...found, ...site.edits.flatMap((edit) => (edit.kind === "leg" ? edit.leg : []))]);
  if (found.size < site.legs.length) throw new InputError(`${fileName} has two legs with the same id.`);
  if (ids.size > MOST_LEGS) throw new InputError(`${fileName} has ${ids.size} legs, and the limit is ${MOST_LEGS}.`);
  const lost = site.routes.flatMap(({ from, to }) => [from, to]).find((id) => !found.has(id));
  if (lost !== undefined)
    throw new InputError(`${fileName} has a route by leg "${lost}", which is not among its legs.`);
  for (const [i, edit] of site.edits.entries()) {
    const keys = "movement" in edit ? [edit.movement, ...("into" in edit ? [edit.into] : [])] : [];
    const unknown = keys.find((key) => key.split("-").length !== 2 || key.split("-").some((id) => !ids.has(id)));
    if (unknown === undefined) continue;
    const known = layoutOf(site).movements.map(({ key }) => key);
    throw new InputError(`${fileName}, edit ${i + 1}: "${unknown}" is not one of the movements ${known.join(", ")}.`);
  }
}

/**
 * The text of a `site.json`, with what a person may want to change at the top.
 *
 * @example
 * await writeFile("site.json", formatSite(site));
 */
export function formatSite({ version, edits, routes, stops, model, ...rest }: Site): string {
  const oneLine = (_: string, numbers: string): string => `[${numbers.trim().replace(/\s+/g, " ")}]`;
  const text = JSON.stringify({ version, edits, ...rest, routes, stops, model }, null, 2);
  // A line break can't occur within a JSON string, so this finds only true arrays.
  return `${text.replace(/\[\n([-+\d.e,\s]+)\]/g, oneLine)}\n`;
}
