// vitest runs this before each test file of the project "virtual".
import { aroundEach } from 'vitest';
import { installVirtualTime, jumpTo, withTimePassing } from './time.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];

installVirtualTime();
// Every file begins at 01:00 UTC, far from the midnight that ends a daily.
jumpTo(Math.ceil(Date.now() / DAY) * DAY + HOUR);
aroundEach((runTest) => withTimePassing(runTest));
