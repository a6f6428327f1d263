import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDuration } from '../../../src/i18n/typed/duration.ts';
import { readDigits, readNumber } from '../../../src/i18n/typed/number.ts';
import { readYesNo } from '../../../src/i18n/typed/yes-no.ts';

// Each meaning with its spellings. Model-labelled.
const NUMBERS = [
  [
    50,
    [
      '50',
      '  50 ',
      '050',
      '+50',
      '50.',
      '50!',
      '50??',
      '50.0',
      '**50**',
      '`50`',
      '||50||',
      '50 🤞',
      '50🤞',
      '５０',
      '٥٠',
      '5\ufe0f\u20e30\ufe0f\u20e3',
      '\u200b50',
      'is it 50?',
      'maybe 50',
      'guess 50',
      '5\ufe0f\u20e3 0\ufe0f\u20e3',
      '५०',
      '๕๐',
      '𝟓𝟎',
      '~~50~~',
      '# 50',
      'hmm... 50',
      "I think it's 50!",
      'how about 50',
      '50 <:wave:123456789012345678>',
      '50 👍🏽',
      '(50)',
      '"50"',
      '50,',
      '50.00',
      '50 :D',
      '50 :-)',
      '50 <3',
      '‘50’',
      'is your number 50',
      'the sum is 50',
      'ummmm 50',
      '50 lmao',
      'no wait 50',
      "I'm going with 50",
      '¿50?',
    ],
  ],
  [-1, ['-1', '\u22121', '–1', 'is it -1?']],
  [0, ['0', '-0']],
  [
    1000,
    ['1,000', '1.000', "1'000", '1\u202f000', '1 000', '1 000', '1_000', '1,000.00', '1.000,0', '١٬٠٠٠', '1,000!'],
  ],
  [1000000, ['1,000,000']],
  [100000, ['1,00,000']],
  [
    'unclear',
    [
      '12.5',
      '12,5',
      '1e2',
      '0x10',
      '50 60',
      '50 100',
      '50-60',
      '19+79+100',
      '0.500',
      '.5',
      '1,00,0',
      '1,000.5',
      '1.000,000',
      '5*10',
      '5²',
      '1½',
      '1/2',
      '1k',
      '50 or 60',
      '<50',
      '5🤞0',
      '$50',
    ],
  ],
  [
    'chat',
    [
      '2 mins brb',
      'i got it in 4 yesterday',
      'lol',
      '',
      'Infinity',
      'NaN',
      'https://example.com/50',
      '<@123456789012345678>',
      '<:wave:123456789012345678>',
      '5pm',
      '10:30',
      'im 12',
      '<3',
      ':3',
      'gr8',
      'not 50',
      '<@123456789012345678> 50',
      '<t:1700000000:R>',
      '💯',
      '???',
    ],
  ],
];

const YES_NO = [
  [
    'yes',
    [
      'yes',
      'YES',
      'Yes.',
      'y',
      'yeah',
      'yep',
      'yup',
      '**yes**',
      'yes!!',
      '👍',
      '✅',
      'yesss',
      'yes :D',
      'yes it is',
      'ＹＥＳ',
      '👍🏽',
      'yes 🎉',
      '||y||',
    ],
  ],
  ['no', ['no', 'No', 'NO!', 'n', 'nope', 'nah', '👎', '❌', 'nooo', 'no :P', 'no 👍', "no, it's not", 'nope, sorry']],
  [
    'higher',
    [
      'higher',
      'too low',
      'no, higher',
      'bigger',
      'much higher',
      'no, higher than that',
      'too small',
      '⬆\ufe0f',
      "it's higher",
    ],
  ],
  ['lower', ['Lower.', 'too high', 'less', 'way too high', 'No, too high!', '👇']],
  ['unclear', ['yes no', '👍👎', 'higher lower', 'yes or no']],
  [
    'chat',
    [
      'not sure',
      'now',
      'yesterday',
      'no idea what this bot does',
      '',
      'no way that worked',
      'what up',
      'no way',
      '50',
      'https://example.com/yes',
      '<:yes:123456789012345678>',
    ],
  ],
];

const cases = (table) => table.flatMap(([means, spellings]) => spellings.map((typed) => [typed, means]));

describe('numbers', () => {
  test.each(cases(NUMBERS))('%j means %j', (typed, means) => expect(readNumber(typed)).toBe(means));

  test('one too long to hold is out of every range', () => {
    expect(readNumber('9'.repeat(400))).toBe(Number.MAX_SAFE_INTEGER);
    expect(readNumber('-' + '9'.repeat(400))).toBe(-Number.MAX_SAFE_INTEGER);
  });

  test('any whole number is read back as any locale writes it', () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'de-CH', 'fr-FR', 'en-IN', 'ar-EG', 'fa-IR', 'sv-SE', 'bn-BD');
    const readsBack = (value, locale) => void expect(readNumber(value.toLocaleString(locale))).toBe(value);
    fc.assert(fc.property(fc.integer({ min: -1e9, max: 1e9 }), locales, readsBack), { seed: 1, numRuns: 1000 });
  });

  test('no text gives anything but a safe whole number or a reason', () => {
    const isSound = (reading) => Number.isSafeInteger(reading) || reading === 'chat' || reading === 'unclear';
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => isSound(readNumber(text))),
      { seed: 1 },
    );
  });

  test('digits keep their length and their zeros', () => {
    expect(readDigits('0123 4567 8901 2345 6789')).toEqual({ digits: '01234567890123456789' });
    expect(readDigits('1e5')).toBe('unclear');
  });
});

test.each(cases(YES_NO))('%j means %j', (typed, means) => expect(readYesNo(typed)).toBe(means));

test.each([
  ['yes, lower', 'lower'],
  ['no, higher', 'higher'],
  ['no, lower', 'unclear'],
  ['yes, higher', 'unclear'],
])('to "Is the number less than N?", %j means %j', (typed, means) => expect(readYesNo(typed, 'less')).toBe(means));

test.each([
  ['90', 90],
  ['90m', 90],
  ['2H', 120],
  ['1h 30m', 90],
  ['1h30', 90],
  ['1.5 days', 2160],
  ['1,5h', 90],
  ['1,25 horas', 75],
  ['1 week', 10080],
  ['120s', 2],
])('%s lasts %d minutes', (typed, minutes) => expect(readDuration(typed)).toBe(minutes * 60_000));

test.each(['', 'soon', '-5m', '2 months', '1d12', '10 20', '1,500', '1,500h', '1,h'])('%j is no duration', (typed) =>
  expect(readDuration(typed)).toBeUndefined(),
);
