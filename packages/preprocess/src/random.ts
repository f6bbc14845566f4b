/** A seeded source of random numbers: the same seed gives the same sequence. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  uniform(): number;
  /** A whole number from 0 up to, but not including, `limit`. */
  integer(limit: number): number;
  /** With mean 0 and standard deviation 1. */
  normal(): number;
  /** Shuffles `items` in place, and returns them. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items;
}

/**
 * Random numbers from a counter passed through MurmurHash3's finaliser. They are for sampling, not for secrets.
 *
 * @example
 * seededRandom(1).shuffle([1, 2, 3]);
 */
export function seededRandom(seed: number): Random {
  // Mixing the seed first keeps the sequences of neighbouring seeds apart.
  let counter = mix(seed ^ mix(Math.floor(seed / 2 ** 32)));
  const uniform = (): number => {
    counter = (counter + 0x9e3779b9) | 0;
    return (mix(counter) >>> 0) / 2 ** 32;
  };
  const integer = (limit: number): number => Math.floor(uniform() * limit);
  return {
    uniform,
    integer,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    shuffle(items) {
      for (let i = items.length - 1; i > 0; i--) {
        const j = integer(i + 1);
        const item = items[i];
        items[i] = items[j];
        items[j] = item;
      }
      return items;
    },
  };
}

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
