import assert from 'node:assert/strict';

/** By nearest rank, so the result is always a sample that was really taken. */
export function percentile(samples: number[], percent: number): number {
  const sample = samples.toSorted((a, b) => a - b)[Math.max(Math.ceil((samples.length * percent) / 100) - 1, 0)];
  assert(sample !== undefined, 'Nothing was measured.');
  return sample;
}

export const median = (samples: number[]): number => percentile(samples, 50);

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
