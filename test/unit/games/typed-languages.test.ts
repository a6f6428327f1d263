// Every table here is model-labelled. A row holds several messages, with ` | ` between them.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDuration } from '../../../src/i18n/typed/duration.ts';
import { readDigits, readNumber } from '../../../src/i18n/typed/number.ts';
import { preloadNumberWords, spelledNumber } from '../../../src/i18n/typed/number-words.ts';
import { isWordFor } from '../../../src/i18n/typed/word-for.ts';
import { readYesNo } from '../../../src/i18n/typed/yes-no.ts';
import { languageOf, LANGUAGES } from '../../../src/i18n/languages.ts';
import { spellingsOf } from '../../../src/i18n/spellers.ts';

const CODES = ['en', 'es', 'pt-BR', 'fr', 'de', 'ru'];
const each = (row) => row.split(' | ');
const number = (typed, language) => readNumber(typed, { language });
const inCrowd = (typed, language) => readNumber(typed, { language, isCrowd: true });
const yesNo = (typed, language) => readYesNo(typed, 'equal', { language });

/** Fails with every message of the row that is read otherwise, in any of the games' languages. */
function expectAll(read, row, means, languages = CODES) {
  const readings = each(row).flatMap((typed) => languages.map((language) => [typed, language, read(typed, language)]));
  expect(readings.filter(([, , reading]) => reading !== means)).toEqual([]);
}

describe('numbers', () => {
  test.each([
    "50 idk | 50 for sure | gotta be 50 | i'll go 50 | 50 final answer | no, 50 | no wait 50 | ...maybe 50 | pls 50",
    '¿es 50? | creo que 50 | 50 jaja | yo digo 50 | será el 50? | y si es 50? | tal vez sea 50 | 50 jajajaja',
    'é 50? | acho que é 50 | acho que e 50 | 50 kkk | vou de 50 | sera q eh 50 | deve ser 50 rsrsrs | não, 50',
    "c'est 50 ? | c’est 50 | cest 50 | 50 mdr | je dirais 50 | euhhh 50 | 50 peut etre | 50 du coup | 50 ptdrrr",
    'ist es 50? | ich sag mal 50 | vielleicht die 50 | 50 oder? | ähm 50 | aehm 50 | wie wärs mit 50',
    'это 50? | может 50 | думаю, 50 | давай 50))) | мой ответ 50 | 50 ахахаха | как насчет 50',
    'acho que é 50 lol | ok, это 50 | ist es 50 mdr | +50 | ¿50? | 50 ^^ | es 50 no? | 50, non ?',
    'wait, 50 | oh wait, 50 | espera, 50 | pera, 50 | attends, 50 | warte, 50 | погоди, 50 | vale, 50 | oh no, 50',
    "pls try 50 | um?maybe 50 | i'll take 50 | i bet 50 | ich sage 50 | eu chuto 50 | я выбираю 50 | 50kkk | 50. lol",
    'ответ — 50 | моё число — 50 | 50 — мой ответ | ответ —50 | my guess – 50 | 50 - my guess',
    '# 50 | *maybe 50* | **is it 50?** | `guess 50` | ~~maybe 50~~ | ||maybe 50|| | :D 50',
  ])('digits count in any game, alone or in a crowd: %s', (row) => {
    expectAll(number, row, 50);
    expectAll(inCrowd, row, 50);
  });

  const SPELLED = [
    ['en', 25, 'Twenty-five! | twenty five | twentyfive | is it twenty-five? | **twenty-fiveee**'],
    ['en', 100, 'one hundred | a hundred | hundred | is that one hundred'],
    ['en', 105, 'one hundred and five | a hundred five'],
    ['en', -5, 'minus five | negative five'],
    ['es', 16, 'dieciséis | dieciseis | diez y seis | es el dieciséis'],
    ['es', 231, 'doscientos treinta y uno | doscientas treinta y una | dos cientos treintaiuno'],
    ['pt-BR', 16, 'dezesseis | dezasseis | acho que é dezesseis'],
    ['pt-BR', 222, 'duzentos e vinte e dois | duzentas e vinte e duas'],
    ['fr', 70, "soixante-dix | soixante dix | septante | c'est soixante-dix ?"],
    ['fr', 81, 'quatre-vingt-un | quatre-vingts-un | quatre vingt une | huitante et un | octante-un'],
    ['fr', 91, 'quatre-vingt-onze | nonante et un | nonante-et-un'],
    ['de', 35, 'fünfunddreißig | funfunddreissig | fuenfunddreissig | FÜNFUNDDREISSIG | fünf und dreißig'],
    ['de', 102, 'einhundertzwei | hundertzwei | hundertundzwei | hundert zwo'],
    ['ru', 50, 'пятьдесят | пусть будет пятьдесят'],
    ['ru', 1000, 'тысяча | одна тысяча'],
  ];

  test.each(SPELLED)('words in %s for %d count in any solo game, and in their own crowd', (code, means, row) => {
    expectAll(number, row, means);
    expectAll(inCrowd, row, means, [code]);
  });

  test('a number word by itself counts in every crowd, but in a sentence only in its own', () => {
    expectAll(inCrowd, 'fifty | cincuenta | Cinquenta! | cinquante | **fünfzig** | пятьдесят?', 50);
    expectAll(inCrowd, 'twenty-five | vinte e cinco | vingt-cinq | двадцать пять', 25);
    expectAll(inCrowd, 'acho que é cinquenta | пусть будет пятьдесят | cinquenta, sessenta', 'chat', ['en', 'de']);
  });

  test.each(LANGUAGES)('every number to 1,000 reads back in $code, and as no other number elsewhere', (language) => {
    const values = Array.from({ length: 1001 }, (_, value) => value);
    const spellings = values.flatMap((value) => spellingsOf(value, language).map((typed) => [typed, value]));
    const isMisread = (reading, value) => typeof reading === 'number' && reading !== value;
    expect(spellings.filter(([typed, value]) => inCrowd(typed, language.code) !== value)).toEqual([]);
    expect(spellings.filter(([typed, value]) => CODES.some((code) => isMisread(number(typed, code), value)))).toEqual(
      [],
    );
  });

  test.each([
    ['um', 1, ['pt-BR'], ['en', 'de', 'es', 'fr', 'ru']],
    ['once', 11, ['es', 'de'], ['en', 'fr']],
    ['ten', 10, ['en', 'de'], ['es', 'fr']],
    ['elf', 11, ['de', 'fr'], ['en']],
    ['tres', 3, ['es', 'pt-BR', 'en'], ['fr']],
    ['dos', 2, ['es', 'de'], ['en', 'pt-BR', 'fr']],
    ['uno', 1, ['es', 'de'], ['en']],
    ['doce', 12, ['es'], ['pt-BR']],
    ['seize', 16, ['fr'], ['en']],
    ['cent', 100, ['fr'], ['en', 'de']],
    ['null', 0, ['de'], ['en']],
    ['um 8', 8, ['en'], ['de']],
    ['a 50', 50, ['en'], ['es', 'pt-BR', 'fr']],
  ])("the game's language decides whether %j is %d", (typed, means, counts, isTalk) => {
    for (const read of [number, inCrowd]) {
      expectAll(read, typed, means, counts);
      expectAll(read, typed, 'chat', isTalk);
    }
  });

  test("talk in the game's language is no number even among another's words", () =>
    expect([number('creo que once', 'en'), number('creo que once', 'de')]).toEqual(['unclear', 11]));

  test.each([
    'j: 77 | 2 million | gess 77 | two thousand | fifty sixty | 2 hundred | 50 or 60 | seven or so',
    'more than 50 | más de 50 | acima de 50 | plus de 50 | mehr als 50 | больше 50',
    "is it one? | c'est un | es una | é uma",
    'ça serait pas 50 ? | ce ne serait pas 50 ? | ¿no será 50? | não seria 50? | ist es nicht 50?',
    'wait 50 | oh wait 50 | warte 50 | espera 50 | die 2. Zahl | bora 2 | го 1 | вариант 2',
    'maybe это 50 | vielleicht será 50',
  ])('what looks like an answer gets a hint, but not in a crowd: %s', (row) => {
    expectAll(number, row, 'unclear');
    expectAll(inCrowd, row, 'chat');
  });

  test('a number after a bare "no" gets a hint in English', () =>
    expectAll(number, 'no 50 | ok no 50 | oh no 50', 'unclear', ['en']));

  test.each([
    ['die 50', ['de', 'es', 'pt-BR', 'fr', 'ru'], ['en']],
    ['50 né', ['pt-BR'], ['en', 'es', 'fr', 'de', 'ru']],
    ['um 50', ['en', 'fr', 'ru'], ['pt-BR']],
  ])('%j, which may be talk in some language, is read or gets a hint', (typed, counts, isDoubted) => {
    expectAll(number, typed, 50, counts);
    expectAll(number, typed, 'unclear', isDoubted);
    expectAll(inCrowd, typed, 'chat', isDoubted);
  });

  test.each([
    ['my guess - 50 | ответ - 50 | ответ –50 | ответ —50', 1, 50],
    ['my guess - 50', -100, 'unclear'],
    ['ответ — 50', -100, 50],
    ['–1 | is it -1? | is it –1?', -100, -1],
    ['–1 | is it -1?', 1, -1],
  ])('a dash in %s, from %d to 100, makes it %j', (row, min, means) =>
    expectAll((typed, language) => readNumber(typed, { language, range: { min, max: 100 } }), row, means),
  );

  test('words are learnt in short steps, and one that is typed meanwhile is read', () => {
    const unlearnt = { ...languageOf('de') };
    const steps = preloadNumberWords(unlearnt);
    steps.next();
    expect(spelledNumber(['neunhundertelf'], unlearnt)).toBe(911);
    expect([...steps]).toHaveLength(100);
  });

  test('figures alone get a hint in a crowd too', () => expectAll(inCrowd, '12.5 | 50 60 | 1k', 'unclear'));

  test.each([
    ['12 345', 100_000, 12_345],
    ['is it 12 345?', 100_000, 12_345],
    ['12 345', 200, 'unclear'],
    ['12 345', undefined, 'unclear'],
    ['1 000', 1000, 1000],
    ['1 000', 200, 'unclear'],
    ['1,000', 200, 1000],
    ['50 100', 200, 'unclear'],
    ['50, 100', 100_000, 'unclear'],
    ['50 or 100', 100_000, 'unclear'],
    ['50\n100', 100_000, 'unclear'],
    ['5*100', 100_000, 'unclear'],
    ['menos 50', 200, 'unclear'],
  ])('%j, from 1 to %s, is %j', (typed, max, means) =>
    expect(readNumber(typed, { language: 'en', range: max && { min: 1, max } })).toBe(means),
  );

  test('minus is a sign where the range goes below zero', () => {
    const read = (typed, language) => readNumber(typed, { language, range: { min: -9, max: 9 } });
    expectAll(read, 'minus 5 | menos 5 | moins cinq | минус пять | -5', -5);
  });

  test('a row of digits may have small words around it, but is never spelled', () => {
    expect(readDigits('acho que é 012 345', { language: 'de' })).toEqual({ digits: '012345' });
    expect(['one two three', '!bet 123'].map((typed) => readDigits(typed))).toEqual(['unclear', 'chat']);
  });
});

describe('yes and no', () => {
  test.each([
    ['yes', "yes | of course | that's it | sí | si | siii | claro que sí | sim | é sim | oui | ouais | mais oui"],
    ['yes', 'ja genau | stimmt! | да | дааа | ну да | oui 👍 | 👍 jaja'],
    ['no', "no | No | no it isn't | of course not | no, no es | não | nao | não é não | non | mais non | pas du tout"],
    ['no', 'nein | nö | noe | stimmt nicht | нет | неа | не-а | да нет'],
    [
      'higher',
      'higher | no higher | más | más alto | mucho más grande | no, es mayor | muy bajo | maior | muito mais alto',
    ],
    ['higher', "plus haut | non plus haut | c'est plus | trop bas | höher | hoeher | groesser | больше | еще больше"],
    ['lower', 'lower | menos | menor | demasiado alto | mais baixo | alto demais | moins | moins haut | trop haut'],
    ['lower', 'niedriger | zu hoch | viel zu gross | ниже | нет, меньше | слишком много'],
    ['unclear', "not higher | it's not lower | no es mayor | não é maior | maior não | pas plus haut | не больше"],
    ['yes', 'sim né | yees'],
    ['no', 'raté | não né'],
    ['higher', 'my number is higher than that | meine Zahl ist größer | моё число больше | no — higher | no!higher'],
    ['unclear', "that is higher than my number | lower than mine | it's above my number | that guess is lower"],
    ['unclear', 'das ist größer als meine Zahl | höher als meine | kleiner als meine Zahl | das ist höher'],
    ['unclear', 'это больше, чем моё число | меньше моего числа | es mayor que mi número | es menor que el mío'],
    ['unclear', "é maior que o meu | é menor do que meu número | c'est plus grand que mon nombre | siim | noope"],
    ['unclear', 'nicht zu hoch | oui non | high | lower than 50 | yes, más alto'],
  ])('%s in any game: %s', (means, row) => expectAll(yesNo, row, means));

  test.each([
    ['ja', 'yes', ['de', 'en', 'fr', 'ru'], ['es', 'pt-BR']],
    ['ya', 'yes', ['en'], ['es', 'de']],
    ['y', 'yes', ['en', 'de'], ['es']],
    ['da', 'yes', ['ru'], ['de', 'pt-BR', 'en']],
    ['na', 'no', ['en'], ['de', 'pt-BR']],
    ['net', 'no', ['ru'], ['en', 'fr', 'de']],
    ['mais', 'higher', ['pt-BR'], ['fr', 'en']],
    ['ne', 'no', ['de', 'en'], ['pt-BR']],
    ['ui!', 'yes', ['fr'], ['en', 'de', 'pt-BR', 'es', 'ru']],
    ['rate', 'no', ['fr'], ['en', 'de']],
    ['mas', 'higher', ['es'], ['pt-BR', 'en']],
  ])("the game's language decides whether %j is %s", (typed, means, counts, isTalk) => {
    expectAll(yesNo, typed, means, counts);
    expectAll(yesNo, typed, 'chat', isTalk);
  });

  test.each(LANGUAGES)('every answer listed in $code means what it is listed as', ({ code, words }) => {
    for (const means of ['yes', 'no', 'higher', 'lower'])
      if (words[means]) expectAll(yesNo, words[means].replaceAll(', ', ' | '), means, [code]);
  });
});

describe('talk is talk in every game', () => {
  test.each([
    "one sec | no one knows | brb 5 | in 10 | gimme 2 min | i have 3 | top 10 | me 2 | that one | nice one | i'm 14",
    "oh no | no way lol | no more | at 8 | it's 5 am | i was 12 | high five | u no | noon | teen | wait up | not 50",
    'the bot is down | no worries | once more | is it true? | fifty-fifty | 1v1 | up to you | so what',
    'vuelvo en 5 | en 5 | a las 5 | tengo 15 | ya voy | ya no | jaja | ja ja ja | más o menos | no sé | uno más',
    'un momento | una vez | si quieres | los dos | el 5 de mayo | claro que yo | ay no | son las 3',
    'volto em 5 min | em 5 | às 8 | tenho 15 | já | já vou | mais um | um minuto | sei | não sei | só 1 | dia 5',
    "je reviens dans 5 min | dans 5 | à 8 | j'ai 15 ans | très | très bien | à plus | a plus | non plus | pas 50",
    "c'est pas 50 | un peu | quoi de neuf | tous les deux | oh non | ah oui ? | si tu veux | il est 5",
    'noch 2 Minuten | in 5 | bin 15 | na ja | bin da | nicht 50 | ein Moment | ach ja | gib acht | nett | das ist ja',
    'буду через 5 минут | через 5 | в 8 | мне 15 | не знаю | да ладно | я один | один раз | сто лет | о нет | минут 5',
    'eu não | ich ja | я нет | le moins | ja aber | pero si | is it down | si bien',
    '3 mal | das 2. mal | 1. Versuch | mein 2. Versuch | ich 18 | yo 15 | eu 15 | я 15 | а я 5 | moi 15 | es la 1',
    "take 5 | its 3 now | 2 now | i do 2 | 5 is fine | vale 100 | né | né? | Simon | c'est plus bon | moins bien",
    '`!bet 50` | **!bet 50** | *bet 50 | #bet 50 | \\bet 50 | !!!bet 50 | :bet 50 | ,,bet 50 | pls pick 5',
    '**!pick 5** | `*pick 5` | *pick 5 | _pick 5 | #pick 5 | :pick 5 | ,,pick 5 | \u200b!pick 5 | ||m!pick 5||',
    '!bet 50 | pls bet 50 | !pick 5 | $daily 5 | ?rank 2 | .roll 20 | -play 5 | +rep 1 | ;fish 3 | >give 5 | /roll 6',
    '%bet 5 | m!bet 50 | p.bet 50 | owo cf 50 | owo 50 | !!bet 5 | ! bet 5 | !guess 50 | !yes | .no | !fifty',
  ])('%s', (row) => {
    for (const read of [number, inCrowd, yesNo]) expectAll(read, row, 'chat');
  });

  test('a number that is denied is no guess', () => {
    expectAll(number, 'no es 50 | não é 50 | не 50 | 50 nicht | ce n’est pas 50', 'chat');
    expectAll(inCrowd, 'no 50 | 50 no | 50, no', 'chat');
  });
});

describe('any text', () => {
  test('over 500 characters is not read', () => {
    const padded = (text) => text.padEnd(501);
    expect(readNumber('50'.padEnd(500))).toBe(50);
    expect([readNumber(padded('50')), readDigits(padded('50')), readYesNo(padded('yes'))]).toEqual(
      Array(3).fill('chat'),
    );
    expect([readDuration(padded('5m')), isWordFor('stop', padded('stop'))]).toEqual([undefined, false]);
  });

  const lists = CODES.flatMap((code) =>
    Object.values(languageOf(code).words).filter((list) => typeof list === 'string'),
  );
  const words = fc.array(fc.constantFrom(...lists.flatMap((list) => list.split(', '))), { maxLength: 3 });

  test('of listed words around 57 is never read as another number', () => {
    const isSound = (before, after, language) =>
      [57, -57, 'unclear', 'chat'].includes(number([...before, 57, ...after].join(' '), language));
    fc.assert(fc.property(words, words, fc.constantFrom(...CODES), isSound), { seed: 1, numRuns: 2000 });
  });

  test('with two words of no language in it is chat', () => {
    const isChat = (around, language) =>
      [number, yesNo].every((read) => read([...around, 'blorp', 57, 'zint'].join(' '), language) === 'chat');
    fc.assert(fc.property(words, fc.constantFrom(...CODES), isChat), { seed: 1, numRuns: 500 });
  });
});

test.each([
  [30, '30 мин | 30 Min. | 30 minutos | 30 м | 1800 Sekunden'],
  [90, '1 hora y 30 minutos | 1 heure 30 | 1 Std. und 30 Min. | 1ч30 | 1 hour and 30 minutes'],
  [120, '2 horas | 2 heures | 2 Stunden | 2 часа'],
  [2880, '2j | 2 Tage | 2 días | 2 dias | 2 ДНЯ'],
  [10_080, '1 semana | 1 semaine | 1 Woche | 1 неделя'],
])('%d minutes: %s', (minutes, row) => expectAll(readDuration, row, minutes * 60_000, ['en']));

test('months and years are no duration', () =>
  expectAll(readDuration, '2 meses | 1 mois | 1 Jahr | 1 год | 1 hora y | 1 Tag 12', undefined, ['en']));

test.each([
  ['hide', 'hide | Hide! | Ocultar | Esconder | Masquer | Verbergen | Скрыть', 'hide it from me | stop | '],
  ['forever', 'forever |  For Ever  | para siempre | für immer | fuer immer | a jamais | навсегда', 'ever | 2h'],
  ['stop', 'stop | /stop | QUIT | salir | sair | arreter | Beenden | стоп.', "don't stop | stop 5 | no"],
])('the words for %s', (meaning, row, others) => {
  const read = (typed) => isWordFor(meaning, typed);
  expectAll(read, row, true, ['en']);
  expectAll(read, others, false, ['en']);
});
