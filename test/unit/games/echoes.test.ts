// The answers that each question invites, in every language. The tables are model-labelled, with ` | ` between messages.
import { describe, expect, test } from 'vitest';
import { event } from '../../../src/features/event/game/event.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { memoryLadder } from '../../../src/games/memory/ladder.ts';
import { mindreader } from '../../../src/games/mindreader/solo.ts';
import { readNumber } from '../../../src/i18n/typed/number.ts';
import { readYesNo } from '../../../src/i18n/typed/yes-no.ts';
import { expectTranscript, startMatch } from './match.ts';

function expectAll(read, row, means) {
  const readings = row.split(' | ').map((typed) => [typed, read(typed)]);
  expect(readings.filter(([, reading]) => reading !== means)).toEqual([]);
}

describe('a number', () => {
  test.each([
    [
      'en',
      'it was 75 | the smallest number was 75 | the biggest was 75 | the median number was 75 | the middle one is 75',
    ],
    ['en', 'the sum of all the numbers was 75 | they add up to 75 | the number was 75 | my secret number is 75'],
    ['de', 'es war 75 | die größte Zahl war 75 | die kleinste war 75 | der Median war 75 | die Zahl lautete 75'],
    ['de', 'die Summe aller Zahlen war 75 | zusammen 75 | ich glaube es war die 75 | meine geheime Zahl ist 75'],
    ['es', 'era el 75 | el número menor era 75 | el mayor era el 75 | la mediana era 75 | sumaban 75 | fue 75'],
    ['es', 'todos los números sumaban 75 | la suma de todos los números era 75 | mi número secreto es el 75'],
    ['fr', "c'était 75 | le plus petit nombre était 75 | le plus grand était 75 | le nombre médian était 75"],
    ['fr', 'la somme des nombres était 75 | ça fait 75 | le nombre était 75 | mon nombre secret est 75'],
    ['pt-BR', 'era 75 | foi 75 | o menor número era 75 | o maior era o 75 | a mediana dos números era 75'],
    ['pt-BR', 'a soma de todos os números era 75 | deu 75 | o número era 75 | meu número secreto é 75'],
    ['ru', 'было 75 | это было 75 | самым маленьким было 75 | самое большое число было 75 | медианой было 75'],
    ['ru', 'сумма всех чисел равна 75 | сумма была 75 | было число 75 | моё тайное число 75'],
  ])('is read in a sentence that repeats the question, in %s: %s', (language, row) =>
    expectAll((typed) => readNumber(typed, { language }), row, 75),
  );

  test.each([
    ['en', 'now 75 | and now 75 | ok now 75 | then 75 | my guess is 75'],
    ['de', 'jetzt 75 | und jetzt 75 | dann jetzt 75 | mein Tipp ist 75 | ich rate 75'],
    ['es', 'ahora 75 | y ahora el 75 | mi intento es 75 | pruebo 75'],
    ['fr', 'maintenant 75 | et maintenant 75 | mon essai : 75 | je propose 75'],
    ['pt-BR', 'agora 75 | agora vou de 75 | meu chute é 75'],
    ['ru', 'теперь 75 | а теперь 75 | моя догадка 75 | тогда 75'],
  ])('is read as the next guess, also in a crowd, in %s: %s', (language, row) => {
    for (const isCrowd of [false, true]) expectAll((typed) => readNumber(typed, { language, isCrowd }), row, 75);
  });

  test('that is recalled is talk in a crowd, and so is one about something else', () => {
    expectAll((typed) => readNumber(typed, { language: 'de', isCrowd: true }), 'es war 10 | было 23 | foi 5', 'chat');
    expectAll(
      (typed) => readNumber(typed, { language: 'de' }),
      'ich war 12 | jetzt noch 5 | 5 jetzt | мне было 15',
      'chat',
    );
  });

  test.each(['12.5', '50 60', 'wait 50'])('gets a hint that does not ask for digits if it has them: %s', (typed) =>
    expect(startMatch(guess).say(typed)).toBe('🤔 I need one whole number, and nothing else. That did not count.'),
  );

  test('gets the hint on digits only if it has none', () => {
    expect(startMatch(guess).say('fifty sixty')).toContain('in digits');
    const ladder = startMatch(memoryLadder);
    ladder.hide();
    expect([ladder.say('123 maybe 124 or so'), ladder.say('one two three')]).toEqual([
      expect.stringContaining('and nothing else'),
      expect.stringContaining('in digits'),
    ]);
  });

  test('is not what "+1" means in a channel', () => {
    const match = startMatch(guess, { seed: '99' });
    expect(['+1', '+1!', '**+1** 👍'].map((typed) => match.say(typed))).toEqual(['', '', '']);
    expect(match.say('+1', { via: 'interaction' })).toContain('too low');
  });

  test("in an answer box is also read in its player's language", () => {
    const match = startMatch(event, { number: 77, cooldownMs: 0 });
    const box = (typed, language) => match.say(typed, { via: 'interaction', language });
    expect([box('once', 'es'), box('creo que doce', 'es'), box('once', 'en')]).toEqual([
      '❌ 11 is not the number.',
      '❌ 12 is not the number.',
      expect.stringContaining('I need one whole number'),
    ]);
  });
});

describe('an answer to', () => {
  const reading = (asking, language) => (typed) => readYesNo(typed, asking, { language, asked: 62 });

  test.each([
    ['en', 'yes', "yes it's 62 | it is 62 | my number is 62 | the number i picked is 62 | you guessed it"],
    ['en', 'no', "no it's not 62 | not 62 | it isn't 62 | no, not 62"],
    ['en', 'higher', "higher than 62 | it's over 62 | no, more than 62 | not 62, higher | 62 is too low"],
    ['en', 'lower', "less than 62 | it's under 62 | no it is below 62 | 62 is too high"],
    ['de', 'yes', 'ja es ist die 62 | meine Zahl ist 62 | du hast es erraten | richtig geraten'],
    ['de', 'no', 'nein, nicht 62 | meine Zahl ist nicht die 62 | nicht die 62'],
    ['de', 'higher', 'größer als 62 | nein, sie ist größer als 62 | über 62 | 62 ist zu klein'],
    ['de', 'lower', 'kleiner als 62 | meine Zahl ist unter 62 | 62 ist zu hoch'],
    ['es', 'yes', 'sí, es el 62 | mi número es el 62 | lo adivinaste'],
    ['es', 'no', 'no es el 62 | no, mi número no es 62 | fallaste'],
    ['es', 'higher', 'mayor que 62 | es más de 62 | no, es mayor a 62 | por encima del 62'],
    ['es', 'lower', 'es menor que 62 | menos de 62 | 62 es muy alto'],
    ['fr', 'yes', "oui c'est 62 | mon nombre est 62 | tu as trouvé"],
    ['fr', 'no', "non c'est pas 62 | ce n'est pas 62 | pas 62"],
    ['fr', 'higher', 'plus grand que 62 | plus de 62 | il est supérieur à 62 | au-dessus de 62'],
    ['fr', 'lower', "c'est moins que 62 | il est plus petit que 62 | 62 c'est trop haut"],
    ['pt-BR', 'yes', 'sim, é 62 | meu número é 62 | você acertou'],
    ['pt-BR', 'no', 'não é 62 | não, não é o 62 | você errou'],
    ['pt-BR', 'higher', 'maior que 62 | é maior do que 62 | acima de 62'],
    ['pt-BR', 'lower', 'é menor que 62 | menos de 62 | 62 é alto demais'],
    ['ru', 'yes', 'ты угадал | да, это 62 | моё число 62 | я загадала 62'],
    ['ru', 'no', 'не 62 | нет, это не 62 | ты не угадал'],
    ['ru', 'higher', 'больше 62 | нет, оно больше чем 62 | 62 мало'],
    ['ru', 'lower', 'меньше 62 | моё число меньше 62 | 62 слишком много'],
  ])('"Is it 62?" in %s means %s: %s', (language, means, row) => expectAll(reading('equal', language), row, means));

  test.each([
    ['en', "yes, it's less than 62 | the number is less than 62", "no it's not less than 62 | it is not less"],
    ['de', 'ja, kleiner als 62 | meine Zahl ist kleiner', 'nein, nicht kleiner als 62 | sie ist nicht kleiner'],
    ['es', 'sí, es menor que 62 | mi número es menor', 'no es menor que 62 | no, no es menor'],
    ['fr', 'oui, il est plus petit que 62 | il est plus petit', "non, il n'est pas plus petit que 62 | pas plus petit"],
    ['pt-BR', 'sim, é menor que 62 | o número é menor', 'não é menor que 62 | não, não é menor'],
    ['ru', 'да, меньше 62 | оно меньше', 'нет, не меньше 62 | не меньше'],
  ])('"Is it less than 62?" in %s agrees (%s) or denies (%s)', (language, agrees, denies) => {
    expectAll(reading('less', language), agrees, 'lower');
    expectAll(reading('less', language), denies, 'no');
  });

  test.each([
    [
      'equal',
      '62 | 62 is higher | higher than 70 | not higher than 62 | not less than 62 | yes, not 62 | over 62 under 70',
    ],
    ['less', "it's 62 | not 62 | not higher | not less than 70 | 62 is less | yes it's not less"],
  ])('the question "%s" gets a hint if it could mean two things: %s', (asking, row) =>
    expectAll(reading(asking, 'en'), row, 'unclear'),
  );

  test('another question, or to none, is talk', () =>
    expectAll(reading('equal', 'en'), "is it 62? | over | under | i'm 62 | 62 mins | it's 70", 'chat'));

  test('the mind reader may repeat its number', () => {
    expectTranscript(
      mindreader,
      {},
      `> higher than 50
      Is the number you picked 75?
      > it's not 75
      Is the number less than 75?
      > yes, less than 75
      Is the number you picked 62?
      > it is 62
      I WIN!!!`,
    );
  });
});
