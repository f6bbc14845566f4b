/** What a column can be. */
export const ROLES = [
  "id",
  "x",
  "y",
  "longitude",
  "latitude",
  "left",
  "top",
  "right",
  "bottom",
  "width",
  "height",
  "frame",
  "time",
  "date",
  "label",
  "class",
  "confidence",
  "recording",
] as const;

export type Role = (typeof ROLES)[number];

/** The position, from 0, of the column that has each role. */
export type Columns = Partial<Record<Role, number>>;

/** Ranges, since a class such as \p{L} takes milliseconds to compile. */
const NOT_A_LETTER = /[^a-z0-9\u00c0-\u1fff\u3040-\ud7ff]/g;
const UNIT = /[([][^)\]]*[)\]]|[ _]in[ _]([cmn]?[ms]|ft|px|pixels?|met(re|er)s|sec(ond)?s?|min|h|frames)$/gi;

/** A name without its case, spaces and punctuation: "Track ID" and "track_id" are both "trackid". */
export function simplified(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(NOT_A_LETTER, "");
}

/** {@link simplified}, and without a unit: "X (px)" and "x in m" are "x". */
export function bare(name: string): string {
  return simplified(name.normalize("NFKC").replace(UNIT, ""));
}

const any = (...patterns: string[]): RegExp[] => patterns.map((pattern) => new RegExp(`^(${pattern})$`));
const BOX = "(bb|bbox|box)?";
const MOVER =
  "track|tracker|tracking|tracklet|traj|trajectory|trip|object|obj|vehicle|veh|car|agent|target|person|ped|pedestrian";
const TIME_UNIT = "(utc|local|s|secs?|seconds?|ms|msecs?|millis|milliseconds?|us|ns|min|minutes|hours)?";

/** The usual names of each role, as {@link bare} leaves them. An earlier pattern wins over a later one. */
export const USUAL_NAMES: Record<Exclude<Role, "x" | "y">, readonly RegExp[]> = {
  id: any(
    `id|(${MOVER})(id|no|nr|num|number|index|idx)|id(${MOVER})|track|trajectory|trip`,
    "(user|device|taxi|bus|flight|ship|vessel|animal|individual|unique|global)id|tid|uid|mmsi|icao24|particle|individuallocalidentifier",
    "vehicle|object|agent",
  ),
  longitude: any("(gps|location|position)?(longitude|lon|lng|long)(deg|degrees)?"),
  latitude: any("(gps|location|position)?(latitude|lat)(deg|degrees)?"),
  left: any(`${BOX}(left|xmin|minx|x1|xtl|tlx|topleftx|xtopleft)`, "(bb|bbox|box)x"),
  top: any(`${BOX}(top|ymin|miny|y1|ytl|tly|toplefty|ytopleft)`, "(bb|bbox|box)y"),
  right: any(`${BOX}(right|xmax|maxx|x2|xbr|brx)`),
  bottom: any(`${BOX}(bottom|ymax|maxy|y2|ybr|bry)`),
  width: any(`${BOX}(width|w)(px)?`),
  height: any(`${BOX}(height|h)(px)?`),
  frame: any("frames?(id|no|nr|num|number|index|idx|count)?", "(time)?step"),
  time: any(
    `(timestamp|datetime|basedatetime|globaltime|(unix|epoch|gps|utc)(time|timestamp)?)${TIME_UNIT}`,
    `(time|t|ts|timesteptime|elapsed|elapsedtime|occurrence|recordedat)${TIME_UNIT}|seconds|secs?|zeit`,
  ),
  date: any("date|datum"),
  label: any("label", "(track|trajectory|true)label"),
  class: any(
    "(class|cls|category)name",
    "(object|obj|vehicle|veh|v|agent)?(class|type)|cls|category",
    "(class|cls|category)id",
  ),
  confidence: any("confidence|conf|score|(detection|det)(confidence|conf|score)"),
  recording: any("(recording|case|scene|scenario|video|camera)id|recording|video|camera"),
};

const POSITION_WORDS =
  "pos|position|coord|coords|coordinate|loc|location|c|center|centre|centroid|mid|point|pt|p|px|pixel|pixels|m|ft|meters|metres|feet|" +
  "local|global|world|map|ground|utm|ortho|image|img|screen|bbox|box|vehicle|object|foot|est|raw|smooth|smoothed|norm|normalized";
const POSITION_NAME = new RegExp(`^(?:${POSITION_WORDS})+$`);

/** The name that the y column has beside an x column of this name, or nothing if it names no position, as "vx" doesn't. */
function yNameFor(xName: string): string | undefined {
  if (xName === "easting") return "northing";
  const fits = (part: string): boolean => part === "" || (part.length < 30 && POSITION_NAME.test(part));
  // "pixel" and "box" have an x of their own.
  for (let at = xName.indexOf("x"); at >= 0; at = xName.indexOf("x", at + 1)) {
    const [before, after] = [xName.slice(0, at), xName.slice(at + 1)];
    if (fits(before) && fits(after)) return `${before}y${after}`;
  }
  return undefined;
}

/** The columns whose {@link bare} names best fit a role. */
export function columnsNamed(role: keyof typeof USUAL_NAMES, names: readonly string[]): number[] {
  for (const pattern of USUAL_NAMES[role]) {
    const columns = names.flatMap((name, column) => (pattern.test(name) ? [column] : []));
    if (columns.length > 0) return columns;
  }
  return [];
}

/** Every way in which columns of these {@link bare} names give a position. */
export function positionsNamed(names: readonly string[]): Columns[] {
  const named = (role: keyof typeof USUAL_NAMES): number[] => columnsNamed(role, names);
  const pairs = (first: Role, firsts: number[], second: Role, seconds: number[]): Columns[] =>
    firsts.flatMap((one) => seconds.map((other) => ({ [first]: one, [second]: other })));
  const boxes = pairs("left", named("left"), "top", named("top"));
  const corners = new Set(boxes.map(({ left }) => left));
  const points = names.flatMap((name, x) => {
    const yName = corners.has(x) ? undefined : yNameFor(name);
    return pairs("x", [x], "y", yName === undefined ? [] : names.flatMap((other, y) => (other === yName ? [y] : [])));
  });
  return [...points, ...boxes, ...pairs("longitude", named("longitude"), "latitude", named("latitude"))];
}
