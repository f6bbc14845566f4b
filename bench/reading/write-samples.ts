// Writes the reading benchmark's inputs into a folder, and prints their paths.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { detectionsToCsv, simulateDetections } from "@trajnet/datasets";
import { writeWholeFile } from "@trajnet/datasets/node";
import type { Detections } from "@trajnet/preprocess";

interface Row {
  readonly id: string;
  readonly frame: number;
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

const START_SECONDS = Date.UTC(2025, 5, 3) / 1000;

/** The simulated camera's first rows, to the nearest batch. */
function* firstRows(count: number): Generator<Detections> {
  let rows = 0;
  for (const batch of simulateDetections({ seconds: Infinity }).batches) {
    yield batch;
    rows += batch.id.length;
    if (rows >= count) return;
  }
}

/** Writes a tracker's CSV with eight columns, and returns its path. */
async function writeTrackerCsv(folder: string, rows: number): Promise<string> {
  const path = join(folder, `${rows}.csv`);
  await writeWholeFile(path, detectionsToCsv(firstRows(rows)));
  return path;
}

function grouped(rows: readonly Row[], key: "id" | "frame"): Row[][] {
  const groups = new Map<string | number, Row[]>();
  for (const row of rows) groups.get(row[key])?.push(row) ?? groups.set(row[key], [row]);
  return [...groups.values()];
}

const lines = <Item>(items: readonly Item[], write: (item: Item) => string): string =>
  `${items.map(write).join("\n")}\n`;
const date = ({ frame }: Row): string => new Date(1000 * START_SECONDS + 100 * frame).toISOString();
const degrees = ({ x, y }: Row): number[] => [13 + x / 1e6, 52 - y / 1e6].map((value) => Number(value.toFixed(7)));

/** Writes the same rows in each format, and returns their paths by name. */
function writeEachFormat(folder: string, count: number): Record<string, string> {
  const rows = [...firstRows(count)].flatMap(({ id, frame, x, y, width, height }) =>
    id.map(
      (own, i): Row => ({
        id: own,
        frame: Number(frame?.[i]),
        x: x[i],
        y: y[i],
        w: Number(width?.[i]),
        h: Number(height?.[i]),
      }),
    ),
  );
  const [tracks, frames] = [grouped(rows, "id"), grouped(rows, "frame")];
  const file = (name: string, content: string | Uint8Array): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const files = (name: string, groups: readonly Row[][], write: (group: Row[]) => [string, string]): string => {
    mkdirSync(join(folder, name));
    for (const [own, content] of groups.map(write)) file(join(name, own), content);
    return join(folder, name);
  };

  const csv = `frame,id,x,y\n${lines(rows, ({ frame, id, x, y }) => `${frame},${id},${x},${y}`)}`;
  const steps = lines(frames, (step) => {
    const vehicles = lines(
      step,
      ({ id, x, y }) => `<vehicle id="${id}" x="${x}" y="${y}" angle="90.00" type="car" speed="9.00"/>`,
    );
    return `<timestep time="${step[0].frame / 10}">\n${vehicles}</timestep>`;
  });
  const trkpt = (row: Row): string =>
    `<trkpt lon="${degrees(row)[0]}" lat="${degrees(row)[1]}"><time>${date(row)}</time></trkpt>`;
  const features = tracks.map((track) => ({
    type: "Feature",
    geometry: { type: "LineString", coordinates: track.map(degrees) },
  }));
  const detections = rows.map(({ id, ...row }) => ({
    class: "car",
    ...row,
    occurrence: START_SECONDS + row.frame / 10,
    "track-id": Number(id),
  }));
  const ottrk = JSON.stringify({ metadata: { otdet_version: "1.2" }, data: { detections } });
  const box = ({ x, y, w, h }: Row): string =>
    [x / 1920, y / 1080, w / 1920, h / 1080].map((value) => value.toFixed(6)).join(" ");
  return {
    CSV: file("plain.csv", csv),
    "CSV, gzipped": file("plain.csv.gz", gzipSync(csv)),
    "CSV, quoted, with decimal commas": file(
      "german.csv",
      csv
        .replace(/[^,\n]+/g, '"$&"')
        .replaceAll(",", ";")
        .replaceAll(".", ","),
    ),
    "GPS as CSV, with dates": file(
      "gps.csv",
      `id,time,lon,lat\n${lines(rows, (row) => `${row.id},${date(row)},${degrees(row)}`)}`,
    ),
    MOTChallenge: file(
      "mot.txt",
      lines(rows, ({ frame, id, x, y, w, h }) => `${frame},${id},${x},${y},${w},${h},0.9,-1,-1,-1`),
    ),
    "JSON lines": file(
      "rows.jsonl",
      lines(rows, (row) => JSON.stringify(row)),
    ),
    SUMO: file("fcd.xml", `<fcd-export>\n${steps}</fcd-export>\n`),
    GPX: file(
      "runs.gpx",
      `<gpx>\n${lines(tracks, (track) => `<trk><trkseg>${lines(track, trkpt)}</trkseg></trk>`)}</gpx>\n`,
    ),
    GeoJSON: file("lines.geojson", JSON.stringify({ type: "FeatureCollection", features })),
    OpenTrafficCam: file("video.ottrk", execFileSync("bzip2", { input: ottrk, maxBuffer: ottrk.length })),
    "A file for each track": files("tracks", tracks, (track) => [
      `${track[0].id}.csv`,
      `x,y\n${lines(track, ({ x, y }) => `${x},${y}`)}`,
    ]),
    "Ultralytics, a file for each frame": files("labels", frames, (step) => [
      `video_${step[0].frame}.txt`,
      lines(step, (row) => `2 ${box(row)} ${row.id}`),
    ]),
  };
}

const [folder] = process.argv.slice(2);
const [small, large] = [await writeTrackerCsv(folder, 500_000), await writeTrackerCsv(folder, 5_000_000)];
console.log(JSON.stringify({ small, large, formats: writeEachFormat(folder, 200_000) }));
