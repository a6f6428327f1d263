import { defineConfig } from 'vitest/config';
import { WAIT_TIMEOUT_MS } from './src/sandbox/lookout.ts';

/** These run the whole bot in the test's own process, where every clock and timer is fake. See test/harness/virtual. */
const IN_VIRTUAL_TIME = ['test/integration/{features,faults,simulation}/**/*.test.ts'];

export default defineConfig({
  test: {
    // No test measures speed, so every wait gets the same long timeout. A test has time for several.
    expect: { poll: { timeout: WAIT_TIMEOUT_MS } },
    testTimeout: 4 * WAIT_TIMEOUT_MS,
    hookTimeout: 4 * WAIT_TIMEOUT_MS,
    // End-to-end tests mostly wait, so it takes this many to keep two cores busy.
    maxWorkers: 4,
    maxConcurrency: 8,
    // Loading discord.js anew for each file would double the time. So a test puts back whatever it changes.
    isolate: false,
    projects: [
      { extends: true, test: { name: 'real', include: ['test/**/*.test.ts'], exclude: IN_VIRTUAL_TIME } },
      {
        extends: true,
        test: { name: 'virtual', include: IN_VIRTUAL_TIME, setupFiles: 'test/harness/virtual/setup.ts' },
      },
    ],
  },
});
