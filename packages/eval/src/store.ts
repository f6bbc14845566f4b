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

/** One experiment's settings. They are its key in a store, so they should hold all that its result depends on. */
export type Settings = Readonly<Record<string, string | number | boolean | undefined>>;

/** Gives what the store holds for `key`, or else does the work and stores its result. */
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

/**
 * A part of a store that belongs to one experiment's settings, whatever the order of their fields.
 *
 * @example
 * await evaluate(tracks, fit, { store: storeFor(store, { network: "lstm", epochs: 30 }) });
 */
export function storeFor(store: Store, settings: Settings): Store {
  const prefix = JSON.stringify(settings, Object.keys(settings).sort());
  return { get: (key) => store.get(prefix + key), set: (key, value) => store.set(prefix + key, value) };
}
