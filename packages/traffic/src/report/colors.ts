import { labelColor } from "@trajnet/preprocess";
import type { CountedMovement } from "../count/movements.js";

/** A family of shades for each approach, so that a chart reads by approach first. The busiest takes the first. */
const FAMILIES = [
  ["#2563eb", "#38b6f0", "#1e3080", "#8f9ff5"],
  ["#ea6c0c", "#eab308", "#8f3a10", "#f5a982"],
  ["#14994a", "#8fc31f", "#0c5443", "#4fd1b5"],
  ["#a23be0", "#f062b0", "#5e1a80", "#cfa0f5"],
  ["#dc2626", "#fb8a8a", "#7f1420", "#c4566f"],
  ["#0e8a99", "#7c93a6", "#334155", "#a08a66"],
];

/** The colour of each movement, which stays the same from one count of a site to the next. */
export function movementColors(movements: readonly CountedMovement[]): string[] {
  const approaches = [...new Set(movements.map(({ approach }) => approach))];
  return movements.map((movement, index) => {
    const siblings = movements.filter(({ approach }) => approach === movement.approach);
    const shade = siblings.sort((a, b) => b.learnt - a.learnt).indexOf(movement);
    return FAMILIES[approaches.indexOf(movement.approach)]?.[shade] ?? labelColor(index);
  });
}
