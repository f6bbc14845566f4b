import type { RoadUser } from "../vehicle.js";
import { figure, html, type Markup } from "./markup.js";

/** Which vehicles stand behind a number. An element adds its own conditions to those of the elements around it. */
export interface Pick {
  /** Indices into the count's movements. */
  readonly movements?: readonly number[];
  readonly class?: string;
  readonly roadUser?: RoadUser;
  /** Why they were left out. Without it or `alert`, only counted vehicles are picked. */
  readonly reasons?: readonly string[];
  readonly alert?: string;
  readonly during?: { readonly start: number; readonly end: number; readonly label: string };
}

/** The attribute that carries a pick. */
export const picks = (pick: Pick): Markup => html`data-pick="${JSON.stringify(pick)}"`;

/** A number that shows its tracks when clicked. */
export function pickable(count: number, pick: Pick = {}): Markup {
  return count === 0 ? html`<span class="zero">0</span>` : html`<button ${picks(pick)}>${figure(count)}</button>`;
}
