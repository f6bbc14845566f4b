const CODE = "TRAJNET_INPUT";

/** A mistake in what the user gave us. Its message is one sentence that names the cause, fit to show as it is. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code = CODE;
}

/**
 * Recognises an {@link InputError} by its `code`, since the ESM and CommonJS copies of the class differ.
 *
 * @example
 * isInputError(new InputError("site.csv is empty.")); // true
 */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && "code" in error && error.code === CODE;
}

/**
 * Returns `value` if it is a whole number from `least` to `most`, and throws an {@link InputError} otherwise.
 *
 * @example
 * wholeNumber("points", 16, { least: 2, most: 1024 }); // 16
 */
export function wholeNumber(name: string, value: number, { least, most }: { least: number; most: number }): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError(`${name} is ${value}, where a whole number from ${least} to ${most} was expected.`);
}
