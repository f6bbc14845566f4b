import { escapeMarkup } from "@trajnet/preprocess";

/** HTML or SVG that we wrote. Anything else that goes into a page is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === "number") return String(Number(part.toFixed(2)));
  if (typeof part === "string") return escapeMarkup(part);
  return part ? part.map(textOf).join("") : "";
}

/** A template that escapes what is put into it. Lists are joined, and false, null and undefined give nothing. */
export function html(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, i) => literal + textOf(parts[i])).join(""));
}

const THOUSANDS = new Intl.NumberFormat("en");

export const figure = (count: number): string => THOUSANDS.format(count);

export const plural = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
