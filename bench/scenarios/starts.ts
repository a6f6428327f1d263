// 400 channels start /memory within two seconds, on Hunch and on the floor in turn.
import { hideRows, measureStarts, TIMES_THE_FLOOR } from '../rig/flashes.ts';
import type { Row } from '../rig/table.ts';

/** The p99 of one run is its fifth slowest hide, which is mostly luck. So the hides of several runs are pooled. */
const RUNS = 3;

export async function starts(): Promise<Row[]> {
  const [hunch, floor]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    floor.push(...(await measureStarts('floor')));
    hunch.push(...(await measureStarts('hunch')));
  }
  return hideRows('400 starts', hunch, floor, TIMES_THE_FLOOR.alike);
}
