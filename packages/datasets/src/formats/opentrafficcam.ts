import { InputError } from "@trajnet/preprocess";
import { checkHeld } from "../read/limits.js";
import type { Reading } from "../read/reading.js";
import { dateReader } from "../table/dates.js";
import { FRACTIONS, PIXELS } from "../table/dialects.js";
import { type Fields, isFields, Records } from "../table/records.js";
import type { JsonFormat } from "./json.js";

interface Metadata {
  readonly otdet_version?: string;
  readonly video?: {
    recorded_start_date?: string | number;
    recorded_fps?: number;
    actual_fps?: number;
    number_of_frames?: number;
  };
  readonly detection?: { normalized_bbox?: boolean };
  readonly tracking?: {
    tracking_run_id?: string;
    frame_group?: number;
    first_tracked_video_start?: string | number;
    last_tracked_video_end?: string | number;
  };
}

/** OpenTrafficCam's `.ottrk`. */
export function openTrafficCam(reading: Reading): JsonFormat {
  const refusal = new InputError(`${reading.name} is not an OpenTrafficCam file, which has metadata and detections.`);
  let records: Records | undefined;
  let detection = 0;
  /** Detections that come before the metadata, as when a file was saved again with its keys sorted. */
  const early: Fields[] = [];
  return {
    paths: ["$.metadata", "$.data.detections.*"],
    add(value, key) {
      if (!isFields(value)) throw refusal;
      if (key === "metadata") {
        records = begin(value, reading);
        for (const row of early.splice(0)) records.add(row, ++detection);
        return;
      }
      const { x, y, w, h, frame, occurrence, confidence } = value;
      const row = { "track-id": value["track-id"], x, y, w, h, frame, occurrence, confidence, class: value.class };
      if (records) records.add(row, ++detection);
      else checkHeld(early.push(row));
    },
    take(now) {
      if (now && records === undefined) throw refusal;
      return records?.take(now) ?? [];
    },
  };
}

function begin({ otdet_version: version = "1.0", video, detection, tracking }: Metadata, reading: Reading): Records {
  const { facts } = reading;
  // Ids run on through the files that were tracked together, and start again in each group of frames.
  const run = [
    tracking?.tracking_run_id,
    tracking?.frame_group,
    tracking?.first_tracked_video_start,
    tracking?.last_tracked_video_end,
  ];
  const start = secondsOf(video?.recorded_start_date);
  const end = start + Number(video?.number_of_frames) / Number(video?.actual_fps ?? video?.recorded_fps);
  if (Number.isFinite(end)) facts.period = [start, end];
  // Without the run's id, only a recording that is longer than this file shows that there are other parts.
  const isPart = secondsOf(run[2]) < start - 1 || secondsOf(run[3]) > end + 1;
  if (run[0] !== undefined || isPart)
    facts.recording = `OpenTrafficCam recording ${run.filter((part) => part !== undefined).join(" ")}`;

  const position = Number.parseFloat(version) <= 1 ? { x: "x", y: "y" } : { left: "x", top: "y" };
  const columns = { id: "trackid", ...position, width: "w", height: "h" };
  return new Records(
    reading,
    { format: "OpenTrafficCam", columns, space: detection?.normalized_bbox ? FRACTIONS : PIXELS },
    "detection",
  );
}

function secondsOf(moment: unknown): number {
  if (typeof moment !== "string" || !/^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:[\d.]+$/.test(moment)) return Number(moment);
  try {
    return dateReader(undefined)(moment).seconds;
  } catch {
    return Number.NaN;
  }
}
