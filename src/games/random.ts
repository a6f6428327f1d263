// A seeded random number generator that can be saved with a game. A seed that is a Java `long` gives the numbers of
// java.util.Random, and any other seed those of seedrandom.
import seedrandom from 'seedrandom';

/**
 * A saved generator: its seed, and how many numbers it has drawn. Replaying the draws is cheap, while seedrandom's own
 * state would take 2 KB a game.
 */
export interface RngState {
  seed: string;
  draws: number;
}

const MULTIPLIER = 0x5deece66dn;

/** java.util.Random: a linear congruential generator over 48 bits, of which the top 31 are used. */
function javaBits(seed: bigint): () => number {
  let state = BigInt.asUintN(48, seed ^ MULTIPLIER);
  return () => {
    state = BigInt.asUintN(48, state * MULTIPLIER + 11n);
    return Number(state >> 17n);
  };
}

function javaNextInt(bits: () => number, bound: number): number {
  const isPowerOfTwo = (bound & (bound - 1)) === 0;
  if (isPowerOfTwo) return Math.floor(bits() / (2 ** 31 / bound));
  for (;;) {
    const drawn = bits();
    const value = drawn % bound;
    // The last, incomplete run of `bound` values would favour small numbers.
    if (drawn - value + bound <= 2 ** 31) return value;
  }
}

function asJavaLong(seed: string): bigint | undefined {
  if (!/^[+-]?\d+$/.test(seed)) return undefined;
  const value = BigInt(seed);
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

/** Continues a saved generator. `roll` draws a whole number below `bound`, and `snapshot` returns the state to save. */
export function restoreRng(rng: RngState): { roll: (bound: number) => number; snapshot: () => RngState } {
  const long = asJavaLong(rng.seed);
  let { draws } = rng;
  let source: (() => number) | undefined;

  const draw = (): number => {
    // Most steps roll nothing, so the generator is only built on demand.
    if (!source) {
      source = long === undefined ? seedrandom(rng.seed) : javaBits(long);
      for (let skipped = 0; skipped < draws; skipped++) source();
    }
    draws++;
    return source();
  };

  return {
    roll: (bound) => (long === undefined ? Math.floor(draw() * bound) : javaNextInt(draw, bound)),
    snapshot: () => ({ seed: rng.seed, draws }),
  };
}
