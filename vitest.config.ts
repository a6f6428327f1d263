import { defineConfig } from 'vitest/config';
import { PATIENCE_MS } from './src/sandbox/lookout.ts';

// No test measures speed, so every wait gets the same long patience. A test has room for several.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    expect: { poll: { timeout: PATIENCE_MS } },
    testTimeout: 4 * PATIENCE_MS,
    hookTimeout: 4 * PATIENCE_MS,
    maxWorkers: 2,
    maxConcurrency: 8,
  },
});
