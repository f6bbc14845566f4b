/**
 * Keeps finished work, as plain JSON values, so that an interrupted job resumes. A `Map` is one. A store knows only its
 * keys: use another when the tracks or the training change.
 */
export interface Store {
  /** Gives `undefined` for a key that was never set. May return a promise. */
  get(key: string): unknown;
  /** May return a promise. */
  set(key: string, value: unknown): unknown;
}

/**
 * Gives what the store holds for `key`, or else does the work and stores its result.
 *
 * @example
 * await remembered(store, "lstm", () => evaluate(tracks, fitLstm));
 */
export async function remembered<Result>(
  store: Store | undefined,
  key: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const known = await store?.get(key);
  if (known !== undefined) return known as Result;
  const result = await work();
  await store?.set(key, result);
  return result;
}
