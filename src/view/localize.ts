// Puts phrases into the words of one language. This is the only file that reads the catalogue's sentences.
import { IntlMessageFormat } from 'intl-messageformat';
import { ENGLISH, languageOf, type Key, type Language } from '../i18n/languages.ts';
import type { Card, LocalizedCard } from './card.ts';
import type { Line, Phrase, Span, Text } from './text.ts';

type Piece = Span<never>;

const messages = new Map<Language, Map<Key, IntlMessageFormat>>();

/** Each is parsed when it is first said. Tools for translators leave a missing one empty. */
function messageOf(key: Key, language: Language): IntlMessageFormat {
  const parsed = messages.get(language) ?? new Map<Key, IntlMessageFormat>();
  let message = parsed.get(key);
  if (!message) {
    const { sentences, code } = language.sentences[key] ? language : ENGLISH;
    message = new IntlMessageFormat(sentences[key] ?? key, code);
    messages.set(language, parsed.set(key, message));
  }
  return message;
}

const isText = (piece: unknown): piece is string => typeof piece === 'string';

/** Plain words go into a sentence as one string, which a tag around them can then take whole. */
const compact = (pieces: Piece[]): string | Piece[] => (pieces.every(isText) ? pieces.join('') : pieces);

const inBold = (pieces: Piece[]): Piece[] =>
  [compact(pieces)].flat().map((piece) => (isText(piece) ? { bold: piece } : piece));

type Tagged = (Piece | Piece[])[];

function inPhrase({ key, values = {} }: Phrase, language: Language): Piece[] {
  const given: Record<string, number | boolean | Piece | Piece[] | ((parts: Tagged) => Piece[])> = {
    b: (parts) => inBold(parts.flat()),
    a: (parts) => [{ link: isText(values.url) ? values.url : '', text: parts.filter(isText).join('') }],
  };
  for (const [name, value] of Object.entries(values))
    given[name] = typeof value === 'object' ? compact(inSpans(value, language)) : value;
  return [messageOf(key, language).format<Piece | Piece[]>(given)].flat(2);
}

function inSpans(spans: Span | Span[], language: Language): Piece[] {
  if (Array.isArray(spans)) return spans.flatMap((span) => inSpans(span, language));
  if (isText(spans)) return [spans];
  if ('key' in spans) return inPhrase(spans, language);
  if ('bold' in spans) return inBold(inSpans(spans.bold, language));
  if (!('list' in spans)) return [spans];
  const items = spans.list.map((item) => compact(inSpans(item, language)));
  // Spanish chooses its "and" and "or" by the word that follows, so the list is given what words there are.
  return new Intl.ListFormat(language.code, { type: spans.type })
    .formatToParts(items.map((item) => (isText(item) ? item : '#')))
    .flatMap(({ type, value }) => (type === 'element' ? (items.shift() ?? []) : value));
}

function inLine(line: Line, language: Language): Line<never> {
  if (isText(line) || 'large' in line) return line;
  return 'small' in line ? { small: compact(inSpans(line.small, language)) } : compact(inSpans(line, language));
}

/** `code` names a language, as it does below. One that there is no file for is English. */
export const textOf = (text: Text, code?: string): string =>
  isText(text) ? text : inSpans(text, languageOf(code)).filter(isText).join('');

/** A card that has a language already keeps it. */
export function localize(card: Card, code?: string): LocalizedCard {
  const { lines, prompt, buttons } = card;
  const { summary, flash, ...options } = card.delivery ?? {};
  const language = languageOf(card.language ?? code);
  return {
    language: language.code,
    lines: lines.map((line) => inLine(line, language)),
    ...(prompt && { prompt: prompt.map((line) => inLine(line, language)) }),
    ...(buttons && { buttons: buttons.map((button) => ({ ...button, label: textOf(button.label, language.code) })) }),
    delivery: {
      ...options,
      ...(summary && { summary: inSpans(summary, language) }),
      ...(flash && { flash: { ...flash, then: localize(flash.then, language.code) } }),
    },
  };
}
