// The table in which the solver keeps its results. Every position has a place of its own, so nothing is ever evicted.

export interface Memo {
  /** The table for the positions with this many lie slots, in which 0 stands for a position that is not solved yet. */
  tableFor(lieSlots: number): Uint16Array;
  /** The place of a position in its table. A mirror image has no place of its own, so `below` is at most `above`. */
  placeOf(below: number, truthful: number, above: number): number;
}

/** How many pairs of `below` and `above` there are whose sum is less than `sum`. */
const pairsUnder = (sum: number): number => ((sum + 1) * (sum + 1)) >> 2;

/**
 * A memo for positions of up to `maxSize` numbers. For 200 numbers there are nine tables of 1.4 MB. Each is allocated
 * when it is first needed, and the system only provides the pages that are written to.
 */
export function createMemo(maxSize: number): Memo {
  const tables: (Uint16Array | undefined)[] = [];
  /** Where the positions with each count of truthful numbers begin. */
  const starts = new Int32Array(maxSize + 1);
  let length = 0;
  for (let truthful = 1; truthful <= maxSize; truthful++) {
    starts[truthful] = length;
    length += pairsUnder(maxSize - truthful + 1);
  }
  return {
    tableFor: (lieSlots) => (tables[lieSlots] ??= new Uint16Array(length)),
    placeOf: (below, truthful, above) => (starts[truthful] ?? 0) + pairsUnder(below + above) + below,
  };
}
