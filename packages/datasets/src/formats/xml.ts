import { type Detections, InputError } from "@trajnet/preprocess";
import { SaxesParser, type SaxesTagPlain } from "saxes";
import type { Bytes } from "../read/bytes.js";
import { checkElement, checkNesting } from "../read/limits.js";
import type { Reading } from "../read/reading.js";
import { quoted } from "../read/wording.js";
import { METRES } from "../table/dialects.js";
import { Records } from "../table/records.js";
import { detached } from "../table/words.js";

/** Turns one XML format's elements into records. Tags come without their namespace's prefix. */
interface XmlFormat {
  readonly records: Records;
  open(tag: string, attributes: Record<string, string>, line: number): void;
  close?(tag: string, text: string, parent: string | undefined): void;
}

/** SUMO's floating-car data. */
function sumo(reading: Reading, preamble: string): XmlFormat {
  // SUMO repeats its options in a comment, and that is the only sign that x and y are degrees.
  const isGeographic = /<fcd-output\.geo value="(true|1)"/.test(preamble);
  const position = isGeographic
    ? { columns: { longitude: "x", latitude: "y" } }
    : { columns: { x: "x", y: "y" }, space: METRES };
  const records = new Records(reading, { format: "SUMO", ids: "exact", ...position });
  const firstUsers = new Map<string, string>();
  let time = "";
  return {
    records,
    open(tag, attributes, line) {
      if (tag === "timestep") time = attributes.time;
      if (tag !== "vehicle" && tag !== "person") return;
      const { id, x, y, type, vehicle } = attributes;
      if (tag === "person" && vehicle) {
        reading.findings.skip("a person inside a vehicle", `${reading.name}, line ${line}`);
        return;
      }
      // A person and a vehicle may have one id.
      if (!firstUsers.has(id)) firstUsers.set(detached(id ?? ""), tag);
      const own = firstUsers.get(id ?? "") === tag ? id : `${id} (${tag})`;
      records.add({ id: own, time, x, y, type: tag === "person" ? "pedestrian" : type }, line);
    },
  };
}

/** GPX: each track, with all its segments, and each route. */
function gpx(reading: Reading): XmlFormat {
  const records = new Records(reading, {
    format: "GPX",
    ids: "exact",
    columns: { longitude: "lon", latitude: "lat" },
  });
  reading.facts.wholeTracks = true;
  const used = new Set<string>();
  let [name, type, time, line] = ["", "", "", 0];
  let id: string | undefined;
  let point: Record<string, string> = {};
  return {
    records,
    open(tag, attributes, at) {
      if (tag === "trk" || tag === "rte") [name, type, id] = ["", "", undefined];
      else if (tag === "trkpt" || tag === "rtept") [point, time, line] = [attributes, "", at];
      else if (tag === "wpt")
        reading.findings.skip("a waypoint, which is part of no track", `${reading.name}, line ${at}`);
    },
    close(tag, text, parent) {
      const isOfTrack = parent === "trk" || parent === "rte";
      if (tag === "name" && isOfTrack) name = text;
      else if (tag === "type" && isOfTrack) type = text;
      // GPX times are UTC, whether or not they say so.
      else if (tag === "time") time = /T[\d:.]+$/.test(text) ? `${text}Z` : text;
      else if (tag === "trkpt" || tag === "rtept") {
        if (id === undefined) {
          const usual = name || (used.size === 0 && reading.trackId) || String(used.size + 1);
          id = used.has(usual) ? `${usual} (${used.size + 1})` : usual;
          used.add(id);
          records.expectTimes(time !== "");
          reading.facts.singleTrack = used.size === 1;
        }
        records.add({ id, time, lon: point.lon, lat: point.lat, type }, line);
      }
    },
  };
}

const FORMATS: Record<string, (reading: Reading, preamble: string) => XmlFormat> = { "fcd-export": sumo, gpx };

/** Reads SUMO's floating-car data or GPX, by the root element. */
export async function* readXml(bytes: Bytes, reading: Reading): AsyncGenerator<Detections> {
  const { name } = reading;
  const parser = new SaxesParser();
  const path: string[] = [];
  let format: XmlFormat | undefined;
  let [preamble, text, lastTagAt] = ["", "", 0];

  parser.on("error", ({ message }) => {
    throw new InputError(
      `${name}, line ${parser.line}: the XML is cut off or damaged (${message.replace(/^[\d:]+ |\.$/g, "")}).`,
    );
  });
  parser.on("comment", (comment) => {
    if (format === undefined) preamble += comment;
  });
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (more: string) => {
      text += more;
    });
  }
  parser.on("opentag", ({ name: fullName, attributes }: SaxesTagPlain) => {
    const tag = fullName.slice(fullName.indexOf(":") + 1);
    if (format === undefined && !Object.hasOwn(FORMATS, tag)) {
      throw new InputError(
        `${name} is XML with the root ${quoted(tag)}, which is neither GPX nor SUMO's floating-car data.`,
      );
    }
    format ??= FORMATS[tag](reading, preamble);
    checkNesting(name, path.push(tag));
    [text, lastTagAt] = ["", parser.position];
    format.open(tag, attributes, parser.line);
  });
  parser.on("closetag", () => {
    const tag = path.pop() as string;
    format?.close?.(tag, text.trim(), path.at(-1));
  });

  const decoder = new TextDecoder();
  let characters = 0;
  for await (const chunk of bytes) {
    const more = decoder.decode(chunk, { stream: true });
    parser.write(characters === 0 ? more.trimStart() : more);
    characters += more.length;
    checkElement(name, characters - lastTagAt);
    yield* format?.records.take(false) ?? [];
  }
  // A simulation or a GPS unit that was stopped leaves whole points in a file with no end.
  if (path.length > 0) reading.findings.skip("XML that is cut off", `${name}, line ${parser.line}`);
  else parser.close();
  yield* format?.records.take(true) ?? [];
}
