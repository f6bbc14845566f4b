import { LIMITS } from "../read/limits.js";
import { type Fields, isFields, type Records } from "../table/records.js";

/** Arrays whose names say what their four numbers are. A "bbox" could be any of them. */
const BOX_ARRAYS = new Map([
  ["xyxy", ["left", "top", "right", "bottom"]],
  ["ltrb", ["left", "top", "right", "bottom"]],
  ["tlwh", ["left", "top", "width", "height"]],
  ["ltwh", ["left", "top", "width", "height"]],
]);
const LIST_NAMES = /^(detections|objects|tracks|rows)$/;

/**
 * Adds a row, an array of rows, or a frame that holds an array of them beside the fields that they share, and says
 * whether the value was one of these. A row's position may be in an object of its own.
 */
export function addJson(records: Records, value: unknown, place: number, depth = 0): boolean {
  if (depth > LIMITS.nesting) return false;
  if (Array.isArray(value)) return value.every((item) => isFields(item) && addJson(records, item, place, depth + 1));
  if (!isFields(value)) return false;
  let row: Fields = value;
  for (const key in value) {
    const inner = value[key];
    if (typeof inner !== "object" || inner === null) continue;
    if (!Array.isArray(inner)) row = { ...inner, ...row };
    else if (inner.length > 0 ? inner.every(isFields) : LIST_NAMES.test(key)) {
      const { [key]: _, ...shared } = value;
      return inner.every((item) => addJson(records, { ...shared, ...item }, place, depth + 1));
    } else row = { ...Object.fromEntries(BOX_ARRAYS.get(key)?.map((name, i) => [name, inner[i]]) ?? []), ...row };
  }
  records.add(row, place);
  return true;
}
