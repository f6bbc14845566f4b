import type { Space } from "@trajnet/preprocess";
import type { Role } from "./names.js";
import { roughNumber } from "./numbers.js";

/** A format that is a table with known columns. */
export interface Dialect {
  readonly format: string;
  /** Simplified names that a header must have to be this format. */
  readonly signature?: readonly string[];
  /** Each role's simplified name, or its position from 1. An empty name turns the role off. */
  readonly columns: Partial<Record<Role, string | number>>;
  readonly space?: Space;
  readonly fps?: number;
  /** A confidence of 0 marks a row to ignore. */
  readonly ignoresZero?: boolean;
  /** `exact` ids are kept letter for letter, as none is a float or missing. Among `numbers`, -1 has many spellings. */
  readonly ids?: "exact" | "numbers";
}

export const PIXELS: Space = { kind: "image", unit: "pixel" };
export const FRACTIONS: Space = { kind: "image", unit: "fraction" };
export const METRES: Space = { kind: "map", unit: "metre" };

const MOT_COLUMNS = { frame: 1, id: 2, left: 3, top: 4, width: 5, height: 6 };

const DIALECTS: readonly Dialect[] = [
  {
    format: "supervision",
    signature: ["xmin", "ymin", "xmax", "ymax", "classid", "trackerid"],
    columns: { id: "trackerid", left: "xmin", top: "ymin", right: "xmax", bottom: "ymax" },
  },
  {
    format: "inD or rounD",
    signature: ["trackid", "frame", "xcenter", "ycenter"],
    // Its width is the vehicle's, not a box's.
    columns: { id: "trackid", x: "xcenter", y: "ycenter", width: "", height: "" },
    space: METRES,
    fps: 25,
  },
  {
    format: "INTERACTION or SinD",
    signature: ["trackid", "frameid", "timestampms", "agenttype", "x", "y"],
    columns: { id: "trackid", x: "x", y: "y", width: "", height: "" },
    space: METRES,
  },
  {
    format: "NGSIM",
    signature: ["vehicleid", "frameid", "globaltime", "localx", "localy"],
    columns: { id: "vehicleid", x: "localx", y: "localy" },
    space: { kind: "map", unit: "foot" },
  },
  {
    format: "MOTChallenge",
    signature: ["frame", "id", "bbleft", "bbtop", "bbwidth", "bbheight"],
    columns: { left: "bbleft", top: "bbtop" },
  },
];

/** The format that a header's names show, if any. */
export function dialectNamed(names: readonly string[]): Dialect | undefined {
  const dialect = DIALECTS.find(({ signature }) => signature?.every((name) => names.includes(name)));
  // Trackers' scripts also write "x_center" and "y_center", but of a box, which has a height.
  const isBox = dialect?.fps !== undefined && names.some((name) => /^(height|h|conf|confidence)$/.test(name));
  return isBox ? undefined : dialect;
}

/** MOTChallenge, if rows with no header start with a whole frame and id and a box of some size. */
export function dialectOfRows(sample: readonly (readonly string[])[]): Dialect | undefined {
  const width = sample[0]?.length ?? 0;
  const rows = sample.filter((row) => row.length === width).map((row) => row.map(roughNumber));
  const boxes = rows.filter(
    ([frame, id, , , w, h]) => Number.isInteger(frame) && Number.isInteger(id) && w > 0 && h > 0,
  );
  const larger = boxes.filter(([, , , , w, h]) => w > 3 && h > 3);
  if (width < 6 || width > 11 || boxes.length < 0.9 * rows.length || 2 * larger.length <= rows.length) return undefined;
  const isGroundTruth = width === 9;
  const hasClass = (width === 8 || isGroundTruth) && rows.some((row) => row[7] >= 0);
  return {
    format: "MOTChallenge",
    columns: { ...MOT_COLUMNS, ...(width > 6 && { confidence: 7 }), ...(hasClass && { class: 8 }) },
    ids: "numbers",
    ignoresZero: isGroundTruth && rows.every((row) => row[6] === 0 || row[6] === 1),
  };
}
