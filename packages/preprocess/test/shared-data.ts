import { join } from "node:path";
import { test } from "vitest";

const folder = process.env.TRAJNET_DATA;

/** A file in the folder of inputs with known answers, which the repository does not hold. */
export const dataPath = (...parts) => join(folder ?? "", ...parts);

/** A test that needs something which only `.ci/run` is sure to have. It is skipped by name elsewhere, and fails in CI. */
export const testNeeding = (what, present) => (name, body) =>
  test(name, (context) => {
    if (!present && process.env.CI) throw new Error(`${what} is missing, and CI skips nothing.`);
    context.skip(!present, `needs ${what}`);
    return body(context);
  });

export const dataTest = testNeeding("TRAJNET_DATA", folder !== undefined);
