import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, endOfDay, LAST_ZONE, sundayOf, timeOn, weekdayOf, weekOf } from '../../../src/platform/calendar.ts';

const day = (date) => Date.parse(date) / 86_400_000;
const iso = (time) => new Date(time).toISOString().slice(0, 16);

test.each([
  ['UTC', '2031-03-04'],
  ['America/New_York', '2031-03-03'],
  ['Pacific/Auckland', '2031-03-04'],
])('at 03:00 UTC on 4 March, it is in %s %s', (zone, date) =>
  expect(dayOf(Date.parse('2031-03-04T03:00Z'), zone)).toBe(day(date)),
);

test.each([
  ['an ordinary evening', 'Asia/Kolkata', '2031-03-03', 20 * 60, '2031-03-03T14:30'],
  ['a time that the clocks skip', 'America/New_York', '2031-03-09', 150, '2031-03-09T07:30'],
  ['a time that they show twice', 'America/New_York', '2031-11-02', 90, '2031-11-02T05:30'],
  ['a midnight that they skip', 'America/Havana', '2031-03-09', 0, '2031-03-09T05:00'],
])('%s', (_what, zone, date, minute, expected) => expect(iso(timeOn(day(date), minute, zone))).toBe(expected));

test('a week runs from Monday to Sunday', () => {
  const monday = day('2031-03-03');
  expect([weekdayOf(monday), sundayOf(weekOf(monday)), weekOf(monday - 1)]).toEqual([
    0,
    monday + 6,
    weekOf(monday) - 1,
  ]);
});

test('in every zone, a day ends exactly when the next begins, and no later than in the last zone', () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'));
  const days = fc.integer({ min: day('2027-01-01'), max: day('2032-01-01') });
  fc.assert(
    fc.property(zones, days, (zone, today) => {
      const end = endOfDay(today, zone);
      expect([dayOf(end - 1, zone), dayOf(end, zone)]).toEqual([today, today + 1]);
      expect(end).toBeLessThanOrEqual(endOfDay(today, LAST_ZONE));
    }),
    { seed: 1, numRuns: 300 },
  );
});
