// Preloaded into every measured process, so that the product needs no hook for the benchmark.
export interface Reading {
  heapBytes: number;
  cpuMs: number;
}

export type Question = 'read' | 'collect and read';

process.on('message', (question: Question) => {
  // The second pass takes what the first one's finalizers let go.
  if (question === 'collect and read') for (let pass = 0; pass < 2; pass++) globalThis.gc?.();
  const { user, system } = process.cpuUsage();
  process.send?.({ heapBytes: process.memoryUsage().heapUsed, cpuMs: (user + system) / 1000 } satisfies Reading);
});

// Nothing outlives a benchmark that was killed.
process.on('disconnect', () => process.exit(1));
