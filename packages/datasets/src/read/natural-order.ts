/** Sorts by name as people do, with "frame_9" before "frame_10". */
export function naturallySorted<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item[] {
  const keyed = Array.from(items, (item) => ({
    item,
    key: nameOf(item).replace(/\d+/g, (digits) => digits.padStart(24, "0")),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ item }) => item);
}
