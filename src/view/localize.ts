// Puts phrases into the words of one language. This is the only file that reads the catalogue's sentences.
import { IntlMessageFormat } from 'intl-messageformat';
import { ENGLISH, languageOf, type Key, type Language } from '../i18n/languages.ts';
import { memoized } from '../i18n/memoized.ts';
import type { Button, Card, LocalizedCard, Menu } from './card.ts';
import { mapCaptions } from './pictures/picture.ts';
import { mapLine, type Line, type Phrase, type Span, type Text } from './text.ts';

type LocalizedSpan = Span<never>;

/**
 * The ICU message for each key, which is parsed on its first use. English stands in for a sentence that is missing, or
 * empty, as tools for translators leave it.
 */
const messagesIn = memoized((language: Language) =>
  memoized((key: Key) => {
    const { sentences, code } = language.sentences[key] ? language : ENGLISH;
    return new IntlMessageFormat(sentences[key] ?? key, code);
  }),
);

const isText = (piece: unknown): piece is string => typeof piece === 'string';

/** Joins pieces that are all plain text into one string, so that a tag such as `<a>` around them gets them whole. */
const compact = (pieces: LocalizedSpan[]): string | LocalizedSpan[] =>
  pieces.every(isText) ? pieces.join('') : pieces;

const inBold = (pieces: LocalizedSpan[]): LocalizedSpan[] =>
  [compact(pieces)].flat().map((piece) => (isText(piece) ? { bold: piece } : piece));

type Tagged = (LocalizedSpan | LocalizedSpan[])[];

function formatPhrase(key: Key, values: NonNullable<Phrase['values']>, language: Language): LocalizedSpan[] {
  const given: Record<
    string,
    number | boolean | LocalizedSpan | LocalizedSpan[] | ((parts: Tagged) => LocalizedSpan[])
  > = {
    b: (parts) => inBold(parts.flat()),
    a: (parts) => [{ link: isText(values.url) ? values.url : '', text: parts.filter(isText).join('') }],
  };
  for (const [name, value] of Object.entries(values))
    given[name] = typeof value === 'object' ? compact(localizeSpans(value, language)) : value;
  const formatted = messagesIn(language)(key).format<LocalizedSpan | LocalizedSpan[]>(given);
  return isText(formatted) ? [formatted] : [formatted].flat(2);
}

/** A phrase without values, such as a button's label, always reads the same. So it is formatted only once. */
const fixedPhrases = memoized((language: Language) => memoized((key: Key) => formatPhrase(key, {}, language)));

const localizePhrase = ({ key, values }: Phrase, language: Language): LocalizedSpan[] =>
  values ? formatPhrase(key, values, language) : fixedPhrases(language)(key);

function localizeSpans(spans: Span | Span[], language: Language): LocalizedSpan[] {
  if (Array.isArray(spans)) return spans.flatMap((span) => localizeSpans(span, language));
  if (isText(spans)) return [spans];
  if ('key' in spans) return localizePhrase(spans, language);
  if ('bold' in spans) return inBold(localizeSpans(spans.bold, language));
  if (!('list' in spans)) return [spans];
  const items = spans.list.map((item) => compact(localizeSpans(item, language)));
  // Spanish chooses its "and" and "or" by the word that follows, so the list is given what words there are.
  return new Intl.ListFormat(language.code, { type: spans.type })
    .formatToParts(items.map((item) => (isText(item) ? item : '#')))
    .flatMap(({ type, value }) => (type === 'element' ? (items.shift() ?? []) : value));
}

/** The text in the language with this `code`, without formatting. An unknown code means English. */
export const textOf = (text: Text, code?: string): string =>
  isText(text) ? text : localizeSpans(text, languageOf(code)).filter(isText).join('');

/** A button's label as it stands on a card in this language, for a sentence that may be read in another. */
export const quoted = ({ icon, label }: Button, code?: string): Span => ({
  bold: [...(icon ? [icon] : []), textOf(label, code)].join('\u00a0'),
});

/** The card in the language with this `code`. A card that has a language already keeps it. */
export function localize(card: Card, code?: string): LocalizedCard {
  const { accent, title, lines, prompt, picture, menus, buttons } = card;
  const { summary, flash, ...options } = card.delivery ?? {};
  const language = languageOf(card.language ?? code);
  const inLines = (given: Line[]): Line<never>[] =>
    given.map((line) => mapLine<never>(line, (spans) => compact(localizeSpans(spans, language))));
  const inButton = (button: Button): Button<never> =>
    ({
      ...button,
      label: textOf(button.label, language.code),
      ...(button.beside && { beside: inLines(button.beside) }),
    }) as Button<never>;
  const inMenu = ({ label, above, ...menu }: Menu): Menu<never> => ({
    label: textOf(label, language.code),
    ...(above && { above: inLines(above) }),
    ...('options' in menu
      ? { ...menu, options: menu.options.map((one) => ({ ...one, label: textOf(one.label, language.code) })) }
      : menu),
  });
  return {
    language: language.code,
    ...(accent && { accent }),
    ...(title && { title: localizeSpans(title, language) }),
    lines: inLines(lines),
    ...(prompt && { prompt: inLines(prompt) }),
    ...(picture && { picture: mapCaptions(picture, ({ spans }) => ({ spans: localizeSpans(spans, language) })) }),
    ...(menus && { menus: menus.map(inMenu) }),
    ...(buttons && { buttons: buttons.map(inButton) }),
    delivery: {
      ...options,
      ...(summary && { summary: localizeSpans(summary, language) }),
      ...(flash && { flash: { ...flash, then: localize(flash.then, language.code) } }),
    },
  };
}
