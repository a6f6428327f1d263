// A card is one message of the bot's, described without any of Discord's types: a view, and how to deliver it.
import type { Colour } from './colours.ts';
import type { Picture } from './pictures/picture.ts';
import type { Line, Span, Text, Unlocalized } from './text.ts';

export interface Button<Pending = Unlocalized> {
  label: Text<Pending>;
  /** An emoji in front of the label, by which a player who does not read the card's language knows the button. */
  icon?: string;
  /** The name of the button's handler, then its arguments. They become the button's id, and so outlive a restart. */
  action: string[];
  tone?: 'primary' | 'good' | 'bad';
  disabled?: boolean;
  /** The button begins a new row, so that it stays in place however many buttons come before it. */
  startsRow?: boolean;
  /** Lines that stand beside the button. Such buttons come between the card's lines and its prompt, one to a row. */
  beside?: Line<Pending>[];
}

interface MenuOption<Pending> {
  label: Text<Pending>;
  icon?: string;
  value: string;
  isChosen: boolean;
}

/** A drop-down list. What a player picks goes to the handler that `action` names. */
export type Menu<Pending = Unlocalized> = {
  action: string[];
  /** Says what the list is for, also to a screen reader. */
  label: Text<Pending>;
  /** Lines that stand right above the list. */
  above?: Line<Pending>[];
} & (
  | { options: MenuOption<Pending>[] }
  // Discord fills such a list itself. A player picks up to `max` ids from it, and may also pick none.
  | { of: 'roles' | 'textChannels' | 'channelsAndCategories'; chosen: string[]; max: number }
);

/** What a card shows. */
export interface View<Pending = Unlocalized> {
  /** The code of the card's language, once that is fixed. Lines that are added later are in this language too. */
  language?: string;
  /** The colour of the bar at the card's left edge. */
  accent?: Colour;
  /** A game writes only the end of its title, such as "try 4". The engine adds the names of the game and player. */
  title?: Span<Pending>[];
  /** What has just happened. A card without lines is dropped if a newer one is ready before it has been sent. */
  lines: Line<Pending>[];
  /** Where things stand, and what to do. When waiting cards are merged into one message, only the newest prompt and buttons remain. */
  prompt?: Line<Pending>[];
  /** A card has to make sense without its picture. A card that a later one will replace must not have a picture. */
  picture?: Picture<Pending>;
  /** These stand between the lines and the prompt. */
  menus?: Menu<Pending>[];
  /** Up to five rows of up to five buttons. */
  buttons?: Button<Pending>[];
}

/** How a card is sent. Without any option, it takes the place of its game's last card, and notifies nobody. */
export interface DeliveryOptions<Pending = Unlocalized> {
  /** The card is meant for the player who moved. It is public only if their move was typed, and so has no reply. */
  ephemeral?: boolean;
  /** The card is saved until it has been sent, so that a restart does not lose it. A game's last card always is. */
  durable?: boolean;
  /** The ids of the players whom the card notifies, if it is a new message. */
  pings?: string[];
  /** The same for one role: its id, or `EVERYONE`. Nobody else is ever pinged. */
  pingsRole?: string;
  /** The card is a new message and not an edit, because it has to notify someone or stand below a typed move. */
  asNewMessage?: boolean;
  /** The card's message is never edited, not even to remove its buttons. */
  neverEdit?: boolean;
  /** A line that takes the card's place when a crowd causes many cards at once, and they share one message. */
  summary?: Span<Pending>[];
  /** The `summary` is never left out of a merged message, however many others there are. */
  mustBeListed?: boolean;
  /** An emoji with which the bot reacts to the typed move. The card itself is only sent if that cannot be done. */
  reaction?: string;
  /** The card is shown for `ms` and then replaced by `then`. Without `ms`, it stays until the game ends the flash. */
  flash?: { ms?: number; then: Card<Pending> };
}

export interface Card<Pending = Unlocalized> extends View<Pending> {
  delivery?: DeliveryOptions<Pending>;
}

/** A card in the words of one language. Only such cards are sent or stored, so the catalogue's keys can change. */
export interface LocalizedCard extends View<never> {
  delivery: Omit<DeliveryOptions<never>, 'flash'> & { flash?: { ms?: number; then: LocalizedCard } };
}

/** A file that is sent with a card: its picture if it has one, and otherwise a download. `description` is its alt text. */
export interface Attachment {
  name: string;
  description: string;
  data: Buffer;
}

/** A card with just these lines, for one player. */
export const ephemeralCard = (...lines: Line[]): Card => ({ lines, delivery: { ephemeral: true } });

/** The card with more lines below its own. */
export const withLines = (card: Card, ...lines: Line[]): Card => ({ ...card, lines: [...card.lines, ...lines] });

/** The card with these parts in place of its own. A spread would be slow here: see "Speed" in docs/architecture.md. */
export const withParts = (card: Card, parts: Partial<Card>): Card => Object.assign({}, card, parts);

/** The card with these delivery options on top of its own. */
export const withDelivery = (card: Card, options: DeliveryOptions): Card =>
  withParts(card, { delivery: { ...card.delivery, ...options } });
