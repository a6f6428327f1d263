import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { WAIT_TIMEOUT_MS } from './src/sandbox/lookout.ts';

/** These move the clock, and a sandbox's ids never go back, so each needs modules of its own. */
const MOVING_THE_CLOCK = [
  'test/e2e/features/recap.test.ts',
  'test/e2e/faults/clock.test.ts',
  'test/e2e/faults/on-time.test.ts',
];
const WAITING_LONG = /test\/e2e\/(cluster|faults|simulation|upgrade)\/|recap|connecting|log\.test/;

/** A file that waits for a minute should not be the last to start. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const waits = ({ moduleId }) => Number(WAITING_LONG.test(moduleId));
    return (await super.sort(files)).sort((a, b) => waits(b) - waits(a));
  }
}

export default defineConfig({
  test: {
    // No test measures speed, so every wait gets the same long patience. A test has room for several.
    expect: { poll: { timeout: WAIT_TIMEOUT_MS } },
    testTimeout: 4 * WAIT_TIMEOUT_MS,
    hookTimeout: 4 * WAIT_TIMEOUT_MS,
    // Most tests wait for a bot, so this many keep two cores busy.
    maxWorkers: 4,
    maxConcurrency: 8,
    sequence: { sequencer: LongestFirst },
    projects: [
      { extends: true, test: { name: 'clock', include: MOVING_THE_CLOCK } },
      // Loading discord.js anew for each file would take a fifth of the time. So a test puts back whatever it changes.
      {
        extends: true,
        test: { name: 'hunch', include: ['test/**/*.test.ts'], exclude: MOVING_THE_CLOCK, isolate: false },
      },
    ],
  },
});
