// Finding a time zone by its name or by a city, and refusing what would give a wrong clock.
import { Temporal } from 'temporal-polyfill';
import { describe, expect, test } from 'vitest';
import { readTimeZone, zonesMatching } from '../../../src/i18n/typed/time-zone.ts';

const labelOf = ({ place, zone }) => `${place} (${zone})`;

describe('reading', () => {
  test.each([
    [
      'America/New_York',
      'america/new_york | America/New York |  new  york  | US/Eastern | New York (America/New_York)',
    ],
    ['UTC', 'UTC | utc | Etc/UTC | UTC (UTC)'],
    ['Asia/Kolkata', 'kolkata | Asia/Calcutta | Calcutta | Mumbai | Delhi'],
    ['Europe/Kyiv', 'Kyiv | Kiev | Europe/Kiev'],
    ['Asia/Ho_Chi_Minh', 'Asia/Saigon | ho chi minh'],
    ['America/Sao_Paulo', 'São Paulo | sao paulo | Rio de Janeiro'],
    ['America/Los_Angeles', 'San Francisco'],
    ['America/Chicago', 'Houston'],
    ['America/Detroit', 'america/detroit | Detroit'],
    ['America/Indiana/Indianapolis', 'Indianapolis'],
    ['Asia/Shanghai', 'Beijing'],
    ['Europe/Berlin', 'Munich'],
    ['Europe/Oslo', 'Europe/Oslo'],
    ['Australia/Sydney', 'Sydney'],
  ])('%s is read from %s', (zone, row) => {
    for (const text of row.split(' | ')) expect(readTimeZone(text), text).toBe(zone);
  });

  test.each([
    ['an offset', '+02:00 | -5 | UTC+2 | GMT-3 | Etc/GMT+2 | Berlin (UTC+1)'],
    ['an abbreviation', 'EST | CET | IST | MST | GMT | EST5EDT'],
    ['a name with several clocks', 'San Jose | San Juan | Eastern | Central Time | United States | Georgia'],
    ['no zone', ' | new | Europe | Mars/Olympus | Paris (Texas) | constructor'],
  ])('%s is refused', (_what, row) => {
    for (const text of row.split(' | ')) expect(readTimeZone(text), text).toBeUndefined();
  });

  test('every zone that Node lists is read as one that shows the same time', () => {
    const instants = ['2027-01-15T12:00Z', '2027-07-15T12:00Z'].map((text) => Temporal.Instant.from(text));
    const offsetsIn = (zone) => instants.map((instant) => instant.toZonedDateTimeISO(zone).offset);
    for (const zone of Intl.supportedValuesOf('timeZone'))
      expect(offsetsIn(readTimeZone(zone)), zone).toEqual(offsetsIn(zone));
  });
});

describe('suggestions', () => {
  test.each([
    ['new', 'New York (America/New_York)'],
    ['york', 'New York (America/New_York)'],
    ['america/los', 'Los Angeles (America/Los_Angeles)'],
    ['lon', 'London (Europe/London)'],
    ['kolk', 'Kolkata (Asia/Kolkata)'],
    ['Asia/Calcutta', 'Kolkata (Asia/Kolkata)'],
    ['kyi', 'Kyiv (Europe/Kyiv)'],
    ['mumb', 'Mumbai (Asia/Kolkata)'],
    ['new delhi', 'Delhi (Asia/Kolkata)'],
    ['Paris, France', 'Paris (Europe/Paris)'],
    ['indianap', 'Indianapolis (America/Indiana/Indianapolis)'],
    ['est', 'EST (America/New_York)'],
    ['pdt', 'PDT (America/Los_Angeles)'],
    ['eastern', 'Eastern Time (America/New_York)'],
    ['deutschl', 'Deutschland (Europe/Berlin)'],
    ['россия', 'Россия (Europe/Moscow)'],
    ['Munich (Europe/Berlin)', 'Berlin (Europe/Berlin)'],
  ])('for %s begin with %s', (text, label) => expect(labelOf(zonesMatching(text, 25)[0])).toBe(label));

  test('for a name that two cities share have both', () =>
    expect(zonesMatching('san jose', 2).map(({ zone }) => zone)).toEqual([
      'America/Los_Angeles',
      'America/Costa_Rica',
    ]));

  test('for an empty text span the world', () =>
    expect(new Set(zonesMatching(' ', 25).map(({ zone }) => zone.split('/')[0]))).toEqual(
      new Set(['Africa', 'America', 'Asia', 'Australia', 'Europe', 'Pacific', 'UTC']),
    ));

  test.each(['xyzzy', 'UTC+2', '+02:00', 'a'.repeat(501)])('for text %# of no place are none', (text) =>
    expect(zonesMatching(text, 25)).toEqual([]),
  );

  test.each(['', ...'abcegklmnprstк'])('for "%s" keep to the limit, fit Discord and are read back', (text) => {
    const matches = zonesMatching(text, 20);
    expect(new Set(matches.map(({ zone }) => zone)).size).toBe(20);
    expect(matches).toHaveLength(20);
    for (const match of matches) {
      expect(labelOf(match).length).toBeLessThanOrEqual(100);
      expect([readTimeZone(match.zone), readTimeZone(labelOf(match))]).toEqual([match.zone, match.zone]);
    }
  });
});
