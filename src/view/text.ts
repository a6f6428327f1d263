// The pieces that a card's text is made of. They stay values until `localize.ts` knows who will read them.
import type { Key } from '../i18n/languages.ts';

/** A sentence of the catalogue, with the values for its placeholders. */
export interface Phrase {
  key: Key;
  values?: Record<string, number | boolean | Span | Span[]>;
}

/** Items that are joined in the reader's language, as in "a, b and c". */
interface List {
  list: Span[];
  type: 'conjunction' | 'disjunction';
}

/**
 * The pieces that depend on the reader's language. The types below take it as their parameter `Pending`, which is
 * `never` once they have been localized.
 */
export type Unlocalized = Phrase | List;

/** Names a sentence of the catalogue, as in `t('guess.tries', { tries: 3 })`. */
export const t = (key: Key, values?: Phrase['values']): Phrase => ({ key, values });
export const allOf = (list: Span[]): List => ({ list, type: 'conjunction' });
export const anyOf = (list: Span[]): List => ({ list, type: 'disjunction' });

/** Text without formatting, such as a button's label. A plain string is the same in every language. */
export type Text<Pending = Unlocalized> = string | Pending;

/**
 * A player who is shown by name. `named` is their id, and `name` is filled in before the card is sent. A mention is
 * only the fallback, because one that pings nobody reads "unknown user" to anyone who has not met that player.
 */
export interface Named {
  named: string;
  name?: string;
}

/** Stands for the id of a server's @everyone role, which Discord writes and pings unlike any other role. */
export const EVERYONE = 'everyone';

/** The mention of one of a server's roles. Its @everyone role has the server's own id. */
export const roleIn = (guildId: string, roleId: string): { role: string } => ({
  role: roleId === guildId ? EVERYONE : roleId,
});

/** A piece of a line. */
export type Span<Pending = Unlocalized> =
  | Text<Pending>
  | { bold: Text<Pending> }
  | { code: string }
  | { typed: string } // text that a person wrote, which is escaped so that it shows as it was typed
  | { tagged: string } // the same, except that a server's emoji and mentions in it are drawn
  | { player: string } // a mention
  | Named
  | { role: string } // a role's id, or `EVERYONE`
  | { channel: string }
  | { link: string; text: string }
  | { at: number } // a date and time, in the reader's time zone
  | { date: number } // the same in a short form
  | { countdown: number }; // a relative time, such as "in 3 minutes"

type Spans<Pending> = Span<Pending> | Span<Pending>[];

export type Line<Pending = Unlocalized> =
  | Spans<Pending>
  | { large: string } // what a flash shows
  | { heading: Spans<Pending> }
  | { small: Spans<Pending> }
  | { item: Spans<Pending> } // an entry of a bulleted list
  | { divider: true };

/** A horizontal rule between two parts of a card. It is left out where it would have nothing on one side. */
export const DIVIDER: Line<never> = { divider: true };

export const bulleted = (...items: (Span | Span[])[]): Line[] => items.map((item) => ({ item }));

export const isDivider = (line: Line): boolean => typeof line === 'object' && 'divider' in line;

/** The same kind of line, with the spans that `change` makes of its own. */
export function mapLine<Pending>(line: Line, change: (spans: Span | Span[]) => Spans<Pending>): Line<Pending> {
  if (typeof line === 'string' || 'large' in line || 'divider' in line) return line;
  if ('heading' in line) return { heading: change(line.heading) };
  if ('item' in line) return { item: change(line.item) };
  return 'small' in line ? { small: change(line.small) } : change(line);
}

/** Joins `parts` into one line, with `between` in each gap. */
export const joined = (parts: (Span | Span[])[], between = ' · '): Span[] =>
  parts.flatMap((part, place) => (place > 0 ? [between, part].flat() : part));

const MOVES_SHOWN = 8;

/** The latest of a game's moves, after "…" if some are left out. `count` is how many there were in all. */
export const lastMoves = <Move>(moves: Move[], count = moves.length, limit = MOVES_SHOWN): (Move | string)[] => [
  ...(count > Math.min(moves.length, limit) ? ['…'] : []),
  ...moves.slice(-limit),
];

/** Rounds a number for a sentence, which writes it in the reader's language. */
export const toTwoDecimals = (value: number): number => Number(value.toFixed(2));

/** The date in UTC, as in 2030-01-31. */
export const isoDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** A time of day from its minutes since midnight, as in 08:30. */
export const timeOfDayText = (minute: number): string =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');
