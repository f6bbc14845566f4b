import type { Position } from "../site.js";

/** One correction by the engineer. A `movement` is a key such as `A-C`, which no renaming changes. */
export type Edit =
  /** Degrees clockwise from the top of the picture or map. */
  | { readonly kind: "north"; readonly degrees: number }
  | { readonly kind: "rename"; readonly movement: string; readonly name: string }
  /** Counts `movement` under the name of `into`. */
  | { readonly kind: "merge"; readonly movement: string; readonly into: string }
  /** Its vehicles are left uncounted. */
  | { readonly kind: "ignore"; readonly movement: string }
  /** Its vehicles are counted, and each raises an alert. */
  | { readonly kind: "forbid"; readonly movement: string }
  /** Moves the leg with this id, or adds one if the id is new. */
  | { readonly kind: "leg"; readonly leg: string; readonly at: Position }
  /** Detections inside this polygon are left out. */
  | { readonly kind: "exclude"; readonly area: readonly Position[] };

/**
 * An edit in words, to list in a report.
 *
 * @example
 * describeEdit({ kind: "ignore", movement: "A-C" }); // "Movement A-C is ignored."
 */
export function describeEdit(edit: Edit): string {
  switch (edit.kind) {
    case "north":
      return `North is ${edit.degrees}° clockwise from the top.`;
    case "rename":
      return `Movement ${edit.movement} is named "${edit.name}".`;
    case "merge":
      return `Movement ${edit.movement} is counted with ${edit.into}.`;
    case "ignore":
      return `Movement ${edit.movement} is ignored.`;
    case "forbid":
      return `Movement ${edit.movement} is forbidden.`;
    case "leg":
      return `Leg ${edit.leg} is at ${describePosition(edit.at)}.`;
    case "exclude":
      return `The area with corners ${edit.area.map(describePosition).join(", ")} is excluded.`;
  }
}

const describePosition = (at: Position): string => `(${at.map((value) => Number(value.toFixed(2))).join(", ")})`;
