// vitest runs this before each test file of the project "virtual".
import seedrandom from 'seedrandom';
import { aroundEach } from 'vitest';
// The store loads its driver on demand, and virtual time would run on by hours while vitest compiles it.
import '../../../src/store/drivers/sqlite.ts';
import { installVirtualTime, jumpTo, withTimePassing } from './time.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];

installVirtualTime();
// Every file begins at 01:00 UTC, far from the midnight that ends a daily.
jumpTo(Math.ceil(Date.now() / DAY) * DAY + HOUR);
// The jitter of retries is the same on every run.
Math.random = seedrandom('hunch');
aroundEach((runTest) => withTimePassing(runTest));
