import { describe, expect, onTestFinished, test } from 'vitest';
import { renderText } from '../../../src/discord/render/markdown.ts';
import { ENGLISH, languageOf, LANGUAGES } from '../../../src/i18n/languages.ts';
import { isWordFor } from '../../../src/i18n/typed/word-for.ts';
import { readYesNo } from '../../../src/i18n/typed/yes-no.ts';
import { localize, textOf } from '../../../src/view/localize.ts';
import { allOf, anyOf, t } from '../../../src/view/text.ts';
import { formsLacking, skeletonOf, valuesOf } from './messages.ts';
import { sayingsIn, SOURCES, wordingIn } from './source.ts';

const KEYS = Object.keys(ENGLISH.sentences);

function mistakesIn(sayings) {
  return sayings.flatMap(({ call, names, values }) => {
    const wanted = KEYS.filter(names).map((key) => valuesOf(ENGLISH.sentences[key]).join());
    return wanted.length > 0 && wanted.every((one) => one === values.join()) ? [] : call;
  });
}

/** Lines for the host's log, parts of commands and of a font's name, and the bot's own name, by how they begin. */
const NOT_FOR_PLAYERS = [
  'I may not post',
  'Could not send',
  'Another copy',
  'printf',
  ' | shasum',
  ' mode:',
  'px ',
  'Hunch',
];

describe('the source', () => {
  const sayings = SOURCES.flatMap(({ text }) => sayingsIn(text));

  test('gives each sentence exactly its values', () => expect(mistakesIn(sayings)).toEqual([]));

  test('says every sentence', () => expect(KEYS.filter((key) => !sayings.some(({ names }) => names(key)))).toEqual([]));

  test('has no sentence outside the catalogue', () => {
    const uncatalogued = SOURCES.flatMap(({ path, text }) =>
      wordingIn(text)
        .filter((words) => !NOT_FOR_PLAYERS.some((start) => words.startsWith(start)))
        .map((words) => `${path}: ${words}`),
    );
    expect(uncatalogued).toEqual([]);
  });

  test.each([
    "t('guess.tries')",
    "t('guess.tries', { count })",
    "t('guess.opening', { tries })",
    "t('gess')",
    "t('guess.ask', range)",
  ])('would be failed for %s', (call) => expect(mistakesIn(sayingsIn(call))).toEqual([call]));

  test.each([
    "tell('Try again.')",
    "({ label: 'OK' })",
    "sayButton('Stop', 'stop')",
    '[player, ` has ${count}`]',
    "names.join(' and ')",
    "tell('Готово!')",
  ])('would be failed for %s', (code) => expect(wordingIn(code)).toHaveLength(1));
});

describe.each(LANGUAGES)('$code', ({ code, locales, sentences }) => {
  const said = Object.entries(sentences);
  const keysWhere = (isWrong) => said.filter(([key, message]) => isWrong(message, key)).map(([key]) => key);

  test('has locales of its own, and no sentence that English lacks', () => {
    expect(locales.map((locale) => languageOf(locale).code)).toEqual(locales.map(() => code));
    expect(keysWhere((_message, key) => !KEYS.includes(key))).toEqual([]);
  });

  test('has every sentence, and none that is empty', () =>
    expect(KEYS.filter((key) => !sentences[key]?.trim())).toEqual([]));

  test("keeps each sentence's values, tags, emoji, commands and options", () => {
    for (const [key, message] of said) expect(skeletonOf(message), key).toEqual(skeletonOf(ENGLISH.sentences[key]));
  });

  test('has every plural form', () =>
    expect(keysWhere((message) => formsLacking(message, code).length > 0)).toEqual([]));

  test('understands the words on its buttons when they are typed', () => {
    for (const answer of ['yes', 'no', 'lower', 'higher'])
      expect(readYesNo(textOf(t(`button.${answer}`), code), 'equal', { language: code })).toBe(answer);
    expect(isWordFor('hide', textOf(t('button.hide'), code))).toBe(true);
  });

  test('has no markdown of its own', () =>
    expect(keysWhere((message) => /[*`~|]|(^|\s)_|^[#>-]/.test(message))).toEqual([]));
});

describe('wording', () => {
  const shown = (line, language) => renderText(localize({ lines: [line] }, language));

  test('a language that has no file is English', () =>
    expect(['it', 'zh-CN', '', undefined].map((tag) => languageOf(tag))).toEqual(Array(4).fill(ENGLISH)));

  test('a sentence that is missing or empty is English, with the plurals of English', () => {
    LANGUAGES.push({ code: 'uk', locales: ['uk'], sentences: { 'button.yes': 'Так', 'button.no': '' } });
    onTestFinished(() => void LANGUAGES.pop());
    expect([t('button.yes'), t('button.no'), t('guess.tries', { tries: 21 })].map((one) => textOf(one, 'uk'))).toEqual([
      'Так',
      'No',
      'You guessed it in 21 tries.',
    ]);
  });

  test('Russian has three plurals, and German a decimal comma', () => {
    const tries = [1, 2, 5, 21].map((count) => textOf(t('recap.tries', { tries: count }), 'ru'));
    expect(tries).toEqual(['1 попытка', '2 попытки', '5 попыток', '21 попытка']);
    expect(textOf(t('picture.signed', { number: 0.5 }), 'de')).toContain('0,50');
  });

  test('a number is never grouped, so that it can be typed as it stands', () =>
    expect(textOf(t('guess.tries', { tries: 12345 }))).toBe('You guessed it in 12345 tries.'));

  test("lists are joined in each language's way", () => {
    const channels = allOf(['1', '2', '3'].map((channel) => ({ channel })));
    expect(['en', 'de', 'ru'].map((code) => shown(channels, code))).toEqual([
      '<#1>, <#2>, and <#3>',
      '<#1>, <#2> und <#3>',
      '<#1>, <#2> и <#3>',
    ]);
    expect(shown(anyOf(['7', '8']), 'es')).toBe('7 u 8');
  });

  test.each(LANGUAGES)('what a person typed stays text in $code', ({ code }) =>
    expect(shown(t('which.answer', { answer: { typed: "<b>{max}</b> '{' @everyone" } }), code)).toContain(
      "\\<b>{max}\\</b> '{' \\@everyone",
    ),
  );

  test('a card keeps the language that it has', () => {
    const card = localize({ lines: [t('button.yes')] }, 'de');
    expect(localize({ ...card, lines: [...card.lines, t('button.no')] }, 'ru').lines).toEqual(['Ja', 'Nein']);
  });
});
