// Turns a card into the body of a Discord message. Its text goes into the content, since people can switch embeds off.
import {
  ButtonStyle,
  ComponentType,
  MessageFlags,
  bold,
  channelMention,
  heading,
  inlineCode,
  roleMention,
} from 'discord.js';
import { hideLinkEmbed, hyperlink, subtext, time, TimestampStyles, userMention } from 'discord.js';
import type { APIActionRowComponent, APIAllowedMentions, APIButtonComponentWithCustomId } from 'discord.js';
import type { Button, Card, LocalizedCard, View } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import type { Line, Named, Span } from '../../view/text.ts';
import { encodeButtonId, fitsButtonId } from './button-id.ts';

export const CONTENT_LIMIT = 2000;
const BUTTONS_PER_ROW = 5;

const STYLES = { primary: ButtonStyle.Primary, good: ButtonStyle.Success, bad: ButtonStyle.Danger } as const;

export interface MessageBody {
  content: string;
  components: APIActionRowComponent<APIButtonComponentWithCustomId>[];
  allowed_mentions: APIAllowedMentions;
}

/**
 * Escapes what a person wrote. All such text goes through here. discord.js's escapeMarkdown lets mentions, timestamps
 * and links through, so this escapes every sign that can start any of them. An invite is a link even without https://.
 */
const escaped = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\*_~`|<[\]@]|:(?=\/\/)|\.(?=(?:gg|com)\/)|^[#>-]|(?<=^\d+)\./gi, '\\$&');

/** A server's emoji, or the mention of a person, a role or a channel. */
const TAG = /(<(?:a?:\w{2,32}:|@[!&]?|#)\d{17,20}>)/;

/** Escapes all of a text but its tags. */
const withTags = (text: string): string =>
  text
    .split(TAG)
    .map((part, index) => (index % 2 === 1 ? part : escaped(part)))
    .join('');

/**
 * Puts a name between Unicode's invisible directional isolates. Without them, a score that follows a name in a
 * right-to-left script would be drawn in front of it.
 */
const nameText = (name: string): string => `\u2068${escaped(name)}\u2069`;

/** Renders a player's name, or their mention if it is unknown. With `isCut` it is no longer than the mention. */
function renderName({ named, name }: Named, isCut: boolean): string {
  const mention = userMention(named);
  if (name === undefined) return mention;
  if (!isCut || nameText(name).length <= mention.length) return nameText(name);
  let start = '';
  for (const { segment } of new Intl.Segmenter().segment(name)) {
    if (nameText(start + segment).length >= mention.length) break;
    start += segment;
  }
  return nameText(`${start}…`);
}

function renderSpan(span: Span<never>, cutsNames: boolean): string {
  if (typeof span === 'string') return span;
  if ('bold' in span) return bold(span.bold);
  if ('code' in span) return inlineCode(span.code);
  if ('typed' in span) return escaped(span.typed);
  if ('tagged' in span) return withTags(span.tagged);
  if ('player' in span) return userMention(span.player);
  if ('named' in span) return renderName(span, cutsNames);
  if ('role' in span) return roleMention(span.role);
  if ('channel' in span) return channelMention(span.channel);
  if ('link' in span) return hyperlink(span.text, hideLinkEmbed(span.link));
  if ('date' in span) return time(new Date(span.date), TimestampStyles.ShortDateShortTime);
  return 'at' in span
    ? time(new Date(span.at), TimestampStyles.LongDateShortTime)
    : time(new Date(span.countdown), TimestampStyles.RelativeTime);
}

function renderLine(line: Line<never>, cutsNames: boolean): string {
  if (Array.isArray(line)) return line.map((span) => renderSpan(span, cutsNames)).join('');
  if (typeof line === 'string') return line;
  if ('large' in line) return heading(line.large);
  return 'small' in line ? subtext(renderLine(line.small, cutsNames)) : renderSpan(line, cutsNames);
}

/** The text of a message. Long names are cut short if it would not fit otherwise. */
export function renderText({ lines, prompt = [] }: View<never>): string {
  const text = (cutsNames: boolean): string =>
    [...lines, ...prompt].map((line) => renderLine(line, cutsNames)).join('\n');
  const whole = text(false);
  return whole.length <= CONTENT_LIMIT ? whole : text(true);
}

export const fitsMessage = (view: View<never>): boolean => renderText(view).length <= CONTENT_LIMIT;

/** The card with as many entries of a list, up to `count`, as fit a message. */
export function withMostThatFit(count: number, language: string, cardWith: (count: number) => Card): LocalizedCard {
  const card = localize(cardWith(count), language);
  return count === 0 || fitsMessage(card) ? card : withMostThatFit(count - 1, language, cardWith);
}

const renderButton = ({ label, action, tone, disabled }: Button<never>): APIButtonComponentWithCustomId => ({
  type: ComponentType.Button,
  style: tone ? STYLES[tone] : ButtonStyle.Secondary,
  custom_id: encodeButtonId(action),
  label,
  disabled,
});

function inRows(buttons: Button<never>[]): Button<never>[][] {
  const rows: Button<never>[][] = [];
  for (const button of buttons) {
    const row = rows.at(-1);
    if (row && row.length < BUTTONS_PER_ROW && !button.startsRow) row.push(button);
    else rows.push([button]);
  }
  return rows;
}

/** The body of an edit that replaces only a message's buttons. A button whose id is too long is left out. */
export function renderButtons(buttons: Button<never>[] = []): Pick<MessageBody, 'components'> {
  const rows = inRows(buttons.filter(({ action }) => fitsButtonId(action)));
  return { components: rows.map((row) => ({ type: ComponentType.ActionRow, components: row.map(renderButton) })) };
}

/** The body of a whole message. Every field is always set, so that an edit leaves nothing of the card before it. */
export const render = (card: Card<never>): MessageBody => ({
  content: renderText(card),
  ...renderButtons(card.buttons),
  allowed_mentions: { parse: [], users: card.delivery?.pings },
});

/** The flags of a new message. A flash is sent silently, because a push notification cannot be edited away. */
export const flagsFor = (card: Card, isEphemeral = false): number =>
  (card.delivery?.flash ? MessageFlags.SuppressNotifications : 0) | (isEphemeral ? MessageFlags.Ephemeral : 0);
