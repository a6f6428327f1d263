import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_STREAK, streakAfterVisit, streakAfterWin } from '../../../src/features/daily/streak.ts';
import { dayOf, timeOn } from '../../../src/platform/calendar.ts';

const FIRST_DAY = Date.parse('2031-03-03') / 86_400_000;

/** The streak after each win, where `days` has an x for each day that is solved. */
function streaksOf(days) {
  let held = NO_STREAK;
  return [...days].flatMap((mark, index) => {
    if (mark !== 'x') return [];
    const day = FIRST_DAY + index;
    held = streakAfterWin(held, { day, zone: 'UTC', opened_at: timeOn(day, 720) });
    return held.streak;
  });
}

test.each([
  ['one missed day is survived, and adds nothing', 'xx.x', [1, 2, 3]],
  ['two in a row are not', 'xx..x', [1, 2, 1]],
  ['nor is a second within seven days', 'x.xxxxx.x', [1, 2, 3, 4, 5, 6, 1]],
  ['but one a week later is', 'x.xxxxxx.x', [1, 2, 3, 4, 5, 6, 7, 8]],
  ['a new streak may miss a day at once', 'x.x.x.x', [1, 2, 1, 2]],
])('%s', (_what, days, streaks) => expect(streaksOf(days)).toEqual(streaks));

test('someone who plays every evening keeps their streak, whichever zones they play in', () => {
  const zones = [
    'Pacific/Kiritimati',
    'Pacific/Auckland',
    'Asia/Kolkata',
    'UTC',
    'America/New_York',
    'Pacific/Pago_Pago',
  ];
  const places = fc.array(fc.constantFrom(...zones), { minLength: 2, maxLength: 40 });
  fc.assert(
    fc.property(places, fc.integer({ min: 0, max: 1439 }), (played, minute) => {
      let held = NO_STREAK;
      const had = new Set();
      for (const [index, zone] of played.entries()) {
        const opened_at = timeOn(FIRST_DAY + index, minute);
        const day = dayOf(opened_at, zone);
        held = had.has(day) ? streakAfterVisit(held, zone) : streakAfterWin(held, { day, zone, opened_at });
        had.add(day);
      }
      expect([held.streak, held.forgiven_day]).toEqual([had.size, null]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
