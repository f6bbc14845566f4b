import { InvalidArgumentError } from "commander";

/** A parser for an option that takes a whole number. The library that receives it checks the upper limit. */
export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}
