import { InputError } from "@trajnet/preprocess";
import type { Reading } from "../read/reading.js";
import { columnCalled } from "../table/columns.js";
import { bare, columnsNamed } from "../table/names.js";
import { type Fields, isFields, Records } from "../table/records.js";
import type { JsonFormat } from "./json.js";

const DIALECT = { format: "GeoJSON", columns: { longitude: "longitude", latitude: "latitude" } };
/** Where GPS converters and the OGC's moving features keep a line's times. */
const TIME_LISTS = ["coordTimes", "times", "timestamps", "datetimes", "time"];
/** Kepler.gl and others put epoch time after the height; a small fourth number is some other measure. */
const LEAST_EPOCH_SECONDS = 3e8;

/** GeoJSON: each line is a track, and points are rows, which their properties group. */
export function geoJson(path: string, reading: Reading): JsonFormat {
  const { name, facts, findings, options } = reading;
  const records = new Records(reading, DIALECT, "feature");
  const ids = new Set<string>();
  let feature = 0;

  const addLine = (own: unknown, positions: unknown[], properties: Fields): void => {
    facts.wholeTracks = true;
    const keys = Object.keys(properties);
    const keyFor = (role: "id" | "label" | "class"): string | undefined => {
      const chosen = options.columns?.[role];
      return keys[chosen === undefined ? columnsNamed(role, keys.map(bare))[0] : columnCalled(chosen, keys)];
    };
    const idKey = keyFor("id") ?? "id";
    const usual = String(properties[idKey] ?? own ?? properties.name ?? feature);
    // Lines that share an id are still separate tracks.
    const id = ids.has(usual) ? `${usual} (${feature})` : usual;
    ids.add(id);
    const shared: Record<string, unknown> = { [idKey]: id };
    for (const key of [keyFor("label"), keyFor("class")]) if (key !== undefined) shared[key] = properties[key];
    const nested = isFields(properties.coordinateProperties) ? properties.coordinateProperties.times : undefined;
    const times = [nested, ...TIME_LISTS.map((key) => properties[key])].find(Array.isArray)?.flat();
    records.expectTimes(
      times !== undefined || ((positions[0] as number[] | null)?.[3] as number) > LEAST_EPOCH_SECONDS,
    );
    positions.forEach((position, i) => {
      const [longitude, latitude, , fourth] = Array.isArray(position) ? position : [];
      records.add(
        { ...shared, longitude, latitude, time: times?.[i] ?? (fourth > LEAST_EPOCH_SECONDS ? fourth : undefined) },
        feature,
      );
    });
  };

  return {
    paths: path === "$.features.*" ? [path, "$.crs"] : [path],
    add(value, key) {
      if (key === "crs") {
        if (value === null || /CRS84|4326/.test(JSON.stringify(value))) return;
        throw new InputError(
          `${name} has its own coordinate system. Save it in longitude and latitude (WGS 84), as GeoJSON requires.`,
        );
      }
      feature++;
      const { id, geometry = value, properties }: Fields = isFields(value) ? value : {};
      const { type, coordinates }: Fields = isFields(geometry) ? geometry : {};
      const known = isFields(properties) ? properties : {};
      if (!Array.isArray(coordinates) || coordinates.length === 0)
        findings.skip("no position", `${name}, feature ${feature}`);
      else if (type === "Point")
        records.add({ ...known, longitude: coordinates[0], latitude: coordinates[1] }, feature);
      else if (type === "LineString" || type === "MultiPoint") addLine(id, coordinates, known);
      else if (type === "MultiLineString") addLine(id, coordinates.flat(), known);
      else findings.skip("a shape that is neither a line nor a point", `${name}, feature ${feature}`);
    },
    take: (now) => records.take(now),
  };
}
