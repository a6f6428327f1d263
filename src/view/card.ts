import type { Key } from '../i18n/languages.ts';

/** A sentence of the catalogue with its values. It gets its words, from `wording.ts`, once its reader is known. */
export interface Phrase {
  say: Key;
  values?: Record<string, number | boolean | Span | Span[]>;
}

/** As in "a, b and c". */
interface List {
  list: Span[];
  type: 'conjunction' | 'disjunction';
}

export type Unworded = Phrase | List;

export const say = (key: Key, values?: Phrase['values']): Phrase => ({ say: key, values });
export const allOf = (list: Span[]): List => ({ list, type: 'conjunction' });
export const anyOf = (list: Span[]): List => ({ list, type: 'disjunction' });

/** For where there is no formatting, as on a button. A plain string is the same in every language, like a number. */
export type Text<Said = Unworded> = string | Said;

/**
 * A player in a list, shown by name. A mention that pings nobody reads "unknown user" to whoever has not met them, so it
 * is only the fallback. `name` is filled in on the card's way out.
 */
export interface Named {
  named: string;
  name?: string;
}

/** A `Text` is the bot's own wording. Whatever a person wrote travels as `typed`, and is shown as it is. */
export type Span<Said = Unworded> =
  | Text<Said>
  | { bold: Text<Said> }
  | { code: string }
  | { typed: string }
  | { tagged: string } // typed too, but a server's emoji and mentions in it are drawn
  | { player: string }
  | Named
  | { role: string }
  | { channel: string }
  | { link: string; text: string }
  | { at: number }
  | { date: number } // `at`, in short
  | { countdown: number };

export type Line<Said = Unworded> =
  Span<Said> | Span<Said>[] | { large: string } | { small: Span<Said> | Span<Said>[] };

export interface Button<Said = Unworded> {
  label: Text<Said>;
  /** The name of the handler, then its arguments. It is all that comes back with a click, so it outlives a restart. */
  action: string[];
  tone?: 'primary' | 'good' | 'bad';
  disabled?: boolean;
  /** It keeps its place, however many come before it. */
  startsRow?: boolean;
}

/** What the bot shows, with no word of Discord in it. */
export interface Card<Said = Unworded> {
  /** The code of its language, once it has one. Whatever is added to it later is in that language too. */
  language?: string;
  /** What has happened. A card with only a prompt says nothing that the next will not, so that one may overtake it. */
  lines: Line<Said>[];
  /** The open question. When cards pile up and are merged, only the newest prompt and buttons remain. */
  prompt?: Line<Said>[];
  /** Up to 25, which go in rows of five. */
  buttons?: Button<Said>[];
  /** Marks a card that a crowd can cause many of: they are paced, and summed up by this one line each. */
  brief?: Span<Said>[];
  /** A `brief` that no summary may leave out. */
  isOwed?: boolean;
  /** Takes the card's place, as a reaction to the typed move that it answers. The card is for when that cannot be done. */
  reaction?: string;
  /** For the player who moved. It reaches the channel only when there is no private way to them. */
  aside?: boolean;
  /** Still to be shown after a restart. The last card of a game always is. */
  durable?: boolean;
  /** The players whom it notifies, if it is a new message. Nobody else is ever pinged. */
  pings?: string[];
  /** It does not go onto the game's card, since it has to notify, or to stand below something typed. */
  isPostedAnew?: boolean;
  /** Its message is never edited, not even to take its buttons off. */
  isSealed?: boolean;
  /** A card that gives way to `then`: after `ms`, or without one when the game lifts it. */
  flash?: { ms?: number; then: Card<Said> };
}

/** A card with no phrase left in it. Only such a card is sent or stored, so a key of the catalogue is free to change. */
export type Worded = Card<never>;

export interface Attachment {
  name: string;
  description: string;
  data: Buffer;
}

export const note = (...lines: Line[]): Card => ({ lines, aside: true });

/** `parts` with `between` in each gap. */
export const joined = (parts: (Span | Span[])[], between = ' · '): Span[] =>
  parts.flatMap((part, place) => (place > 0 ? [between, part].flat() : part));

function mapSpans(card: Card, change: (span: Span) => Span): Card {
  function inSpan(span: Span): Span {
    if (typeof span === 'string') return span;
    if ('list' in span) return { ...span, list: span.list.map(inSpan) };
    if (!('say' in span)) return change(span);
    const values = Object.entries(span.values ?? {}).map(
      ([name, value]) => [name, typeof value === 'object' ? inSpans(value) : value] as const,
    );
    return say(span.say, Object.fromEntries(values));
  }
  const inSpans = (spans: Span | Span[]): Span | Span[] => (Array.isArray(spans) ? spans.map(inSpan) : inSpan(spans));
  function inLine(line: Line): Line {
    if (typeof line === 'string' || 'large' in line) return line;
    return 'small' in line ? { small: inSpans(line.small) } : inSpans(line);
  }
  const { lines, prompt, brief, flash } = card;
  return {
    ...card,
    lines: lines.map(inLine),
    ...(prompt && { prompt: prompt.map(inLine) }),
    ...(brief && { brief: brief.map(inSpan) }),
    ...(flash && { flash: { ...flash, then: mapSpans(flash.then, inSpan) } }),
  };
}

/** The card with the `name` that `nameOf` gives each player who is listed on it, and has none yet. */
export const withNames = <Given extends Card>(card: Given, nameOf: (player: string) => string | undefined): Given =>
  mapSpans(card, (span) =>
    typeof span === 'object' && 'named' in span ? { ...span, name: span.name ?? nameOf(span.named) } : span,
  ) as Given;

const playerIn = (span: Span): string | undefined =>
  typeof span === 'string' ? undefined : 'named' in span ? span.named : 'player' in span ? span.player : undefined;

/** Everyone whom the card lists or mentions. */
export function playersOn(card: Card): string[] {
  const spans: Span[] = [];
  mapSpans(card, (span) => {
    spans.push(span);
    return span;
  });
  return spans.flatMap((span) => playerIn(span) ?? []);
}

export const withoutPlayer = (card: Card, player: string): Card => ({
  ...mapSpans(card, (span) => (playerIn(span) === player ? say('common.someone') : span)),
  ...(card.pings && { pings: card.pings.filter((one) => one !== player) }),
});

/** The card without anything that a person wrote: a name becomes a mention, and other text is left out. */
export const withoutUserText = (card: Card): Card =>
  mapSpans(card, (span) => {
    if (typeof span === 'string') return span;
    if ('named' in span) return { player: span.named };
    return 'typed' in span || 'tagged' in span ? say('common.filtered') : span;
  });

const MOVES_SHOWN = 8;

/** The latest of a game's moves, for a small line. `count` is how many there were, if not all have been kept. */
export const lastMoves = <Move>(moves: Move[], count = moves.length, most = MOVES_SHOWN): (Move | string)[] => [
  ...(count > Math.min(moves.length, most) ? ['…'] : []),
  ...moves.slice(-most),
];

/** In UTC, as in 2030-01-31. */
export const isoDate = (time: number): string => new Date(time).toISOString().slice(0, 10);
