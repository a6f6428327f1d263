// Times of day as people type them, and the word that switches hints off.
import { expect, test } from 'vitest';
import { readTimeOfDay } from '../../../src/i18n/typed/time-of-day.ts';
import { isWordFor } from '../../../src/i18n/typed/word-for.ts';

const twoDigits = (number) => String(number).padStart(2, '0');
const minutesOf = (time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

test.each([
  ['20:00', '20:00 | 20.00 | 20 | 2000 | 20-00 | 20:00:00 | ２０：００ |   20 :  00  | 2000 hrs'],
  ['20:00', "8pm | 8 PM | 8 p. m. | 8\u202fPM | 8p | at 8pm | 8 o'clock in the evening | 8 o’clock at night"],
  ['20:00', '20h | 20 Uhr | um 20 Uhr | 8 Uhr abends | 20 Uhr abends | à 20h | 8 heures du soir | às 20h | 8 da noite'],
  ['20:00', '20hs | 20 hs. | 20 horas | a las 20:00 | 8 de la noche | 8 de la tarde | 20 ч | в 20:00 | 8 вечера'],
  ['20:30', '8:30 p.m. | 830pm | 8.30pm | 20h30 | 20 h 30 | 20h30min | 20:30h | 20:30 Uhr | 20 Uhr 30 | 20 ч. 30 мин.'],
  ['08:00', '8 | 08 | 8am | 8 a.m. | 8 Uhr früh | 8 Uhr frueh | 8 de la manana | 8h du matin | 8 часов утра'],
  ['09:30', '0930 | 930 | 9:30 | 9 30'],
  ['08:33', '8 :33'],
  ['15:00', "3 de l'après-midi | 3 da tarde | в 3 часа дня | 3 Uhr nachmittags"],
  ['02:00', '2 ночи | 2 Uhr nachts | 2 at night | 2 de la madrugada'],
  ['23:00', '11 ночи | 11 de la noche'],
  ['12:00', '12 | 12pm | noon | 12 noon | at noon | Mittag | à midi | al mediodía | ao meio-dia | полдень | 12 дня'],
  ['00:00', '0 | 00:00 | 12am'],
  ['24:00', '24:00 | 24h | midnight | Mitternacht | minuit | a medianoche | meia noite | в полночь'],
  ['00:30', '12:30am | 0:30 am | 12:30 de la noche | 0:30 ночи'],
])('%s is read from %s', (time, row) => {
  for (const text of row.split(' | ')) expect(readTimeOfDay(text), text).toBe(minutesOf(time));
});

test.each([
  ['is on no clock', '25:00 | 8:75 | 24:01 | 2460 | 12345 | 13pm | 0pm | 20am | -8 | 20:00:30'],
  ['has a zone', '20:00 EST | 8pm UTC | 20:00+02:00 | 20:00-03 | 20:00Z | 20 HST | 20:00 МСК'],
  ['has a day', 'tomorrow | tomorrow 8pm | friday 20:00 | 8 mañana | morgen 8 Uhr'],
  ['could be two times', '8.5 | 8:5 | 8-10 | 8h-10h | 8h 10h | 8 a 10 | 12 de la mañana | 11 дня | halb 8 | 8 y media'],
  ['contradicts itself', '20 in the morning | 2 in the evening | 8 noon | 8am pm'],
  ['is a duration', 'in 2 hours | 2 hours | 20 min'],
  ['has no time', ` | at | pm | Uhr | evening | ${' '.repeat(500)}8`],
])('what %s is refused', (_why, row) => {
  for (const text of row.split(' | ')) expect(readTimeOfDay(text), text).toBeUndefined();
});

test('every minute of the day is read in each notation', () => {
  for (let time = 0; time < 1440; time++) {
    const [hour, minutes] = [Math.floor(time / 60), twoDigits(time % 60)];
    const texts = [':', '.', 'h', ''].map((separator) => `${hour}${separator}${minutes}`);
    texts.push(`${hour % 12 || 12}:${minutes} ${hour < 12 ? 'AM' : 'PM'}`);
    for (const text of texts) expect(readTimeOfDay(text), text).toBe(time);
  }
});

test('every language has a word for never', () => {
  for (const text of ['never', 'OFF', 'none', 'no', 'nie', 'nunca', 'nao', 'jamais', 'Никогда!'])
    expect(isWordFor('never', text), text).toBe(true);
  for (const text of ['', '5m', 'forever', 'à jamais', 'never 5']) expect(isWordFor('never', text), text).toBe(false);
});
