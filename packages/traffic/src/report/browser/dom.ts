import type { Markup } from "../markup.js";

/** The first match, which the page is known to have. */
export function find<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** The only way in which the script writes markup, so that all text passes through the escaping template. */
export function fill(element: Element, content: Markup): void {
  element.innerHTML = content.text;
}

/** The nearest element around an event's target that matches. */
export const around = <Found extends Element = HTMLElement>(event: Event, selector: string): Found | null =>
  event.target instanceof Element ? event.target.closest<Found>(selector) : null;
