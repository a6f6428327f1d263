import { readdirSync } from 'node:fs';
import { constants, getPriority } from 'node:os';
import { expect, test, vi } from 'vitest';
import { paintChart } from '../../src/view/chart/painter.ts';
import { WAIT_TIMEOUT_MS } from '../../src/sandbox/lookout.ts';

const LOWER = constants.priority.PRIORITY_BELOW_NORMAL;
const threads = () => readdirSync('/proc/self/task').map(Number);

test.runIf(process.platform === 'linux' && getPriority() < LOWER)(
  "charts are drawn at a lower priority, and the bot's other threads keep theirs",
  async () => {
    const before = threads();
    const picture = await vi.waitUntil(
      () => paintChart({ tries: [], skill: [40, 80], memory: [70] }, 'ada', 'en'),
      3 * WAIT_TIMEOUT_MS,
    );

    expect(picture.data.toString('latin1', 1, 4)).toBe('PNG');
    const lowered = threads().filter((thread) => getPriority(thread) === LOWER);
    expect(lowered).not.toEqual([]);
    expect(lowered.filter((thread) => before.includes(thread))).toEqual([]);
  },
);
