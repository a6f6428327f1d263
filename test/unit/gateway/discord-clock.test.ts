import { SnowflakeUtil } from 'discord.js';
import { expect, test } from 'vitest';
import { createDiscordClock } from '../../../src/discord/clock.ts';
import { manualClock, recordingMonitor } from '../rest/support.ts';

const MINUTE = 60_000;
const idAt = (timestamp) => String(SnowflakeUtil.generate({ timestamp }));

function open() {
  const [host, { monitor, logged }, jumps] = [manualClock(), recordingMonitor(), []];
  const clock = createDiscordClock(host, monitor, (awayMs) => jumps.push(awayMs));
  return { host, clock, logged, jumps, start: host.now() };
}

test("the clock runs on evenly when the host's is set, and the host is told of that and of its cure", async () => {
  const { host, clock, logged, jumps, start } = open();
  host.shift(60 * MINUTE);
  await host.advance(1000);
  clock.noteId(idAt(start + 1000));
  clock.noteId(idAt(start + 1000));
  expect([clock.now(), clock.hostNow()]).toEqual([start + 1000, host.now()]);
  host.shift(-60 * MINUTE);
  clock.noteId(idAt(start + 1000));
  expect([jumps, logged]).toEqual([[], [expect.stringContaining('3600 s ahead of'), expect.stringContaining('again')]]);
});

test.each([
  [50, 0, []],
  [51, 51, []],
  [MINUTE, MINUTE, [0]],
])('an id from %i ms in the future moves the clock by %i ms', (aheadMs, movedMs, expectedJumps) => {
  const { clock, jumps, start } = open();
  expect(clock.noteId(idAt(start + aheadMs))).toBe(start + aheadMs);
  expect([clock.now() - start, jumps]).toEqual([movedMs, expectedJumps]);
});

test('an old id sets the clock back only if it is the first, or is known to be new', () => {
  const { host, clock, start } = open();
  clock.noteId(idAt(start - 5 * MINUTE));
  expect(clock.now()).toBe(start - 5 * MINUTE);
  clock.noteId(idAt(start - 10 * MINUTE));
  expect(clock.now()).toBe(start - 5 * MINUTE);
  clock.noteId(idAt(start - 10 * MINUTE), host.monotonic() - 200);
  expect(clock.now()).toBe(start - 10 * MINUTE);
});

test('a Date header corrects the clock only if it is clearly wrong, and only until there is an id', () => {
  const { host, clock, start } = open();
  const note = (time) => clock.noteHeader(new Date(time).toUTCString(), host.monotonic());
  note(start - 1000);
  clock.noteHeader(null, host.monotonic());
  expect(clock.now()).toBe(start);
  const earlier = Math.floor(start / 1000) * 1000 - MINUTE;
  note(earlier);
  expect(clock.now()).toBe(earlier);
  clock.noteId(idAt(earlier));
  note(start + MINUTE);
  expect(clock.now()).toBe(earlier);
});

test('a jump at the first id after a reconnect is time that the bot was away', () => {
  const { clock, jumps, start } = open();
  clock.noteReconnect();
  clock.noteId(idAt(start + 30 * MINUTE));
  clock.noteId(idAt(start + 40 * MINUTE));
  expect(jumps).toEqual([30 * MINUTE, 0]);
});
