// Turns a card's text into Discord's markdown. The text is the same in every form that a message can take.
import { bold, channelMention, heading, HeadingLevel, hideLinkEmbed, hyperlink, inlineCode } from 'discord.js';
import { roleMention, subtext, time, TimestampStyles, unorderedList, userMention } from 'discord.js';
import type { Button, Card, LocalizedCard, Menu, View } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { EVERYONE, type Line, type Named, type Span } from '../../view/text.ts';

/** The most text in a plain message. Components V2 take twice as much, but any card may have to go as plain text. */
export const CONTENT_LIMIT = 2000;

/** A line in markdown, with the button that stands beside it if there is one. Without text it is a menu, or else a divider. */
export type Block = { text: string; button?: Button<never> } | { text?: undefined; menu?: Menu<never> };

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
  if ('role' in span) return span.role === EVERYONE ? '@everyone' : roleMention(span.role);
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
  if ('divider' in line) return '';
  if ('large' in line) return heading(line.large);
  if ('heading' in line) return heading(renderLine(line.heading, cutsNames), HeadingLevel.Three);
  if ('item' in line) return unorderedList([renderLine(line.item, cutsNames)]);
  return 'small' in line ? subtext(renderLine(line.small, cutsNames)) : renderSpan(line, cutsNames);
}

function blocksOf({ title, lines, prompt = [], menus = [], buttons = [] }: View<never>, cutsNames: boolean): Block[] {
  // Discord trims a text, and a card is recognised by comparing its text with a message's.
  const textOf = (line: Line<never>): string => renderLine(line, cutsNames).trim();
  const blockOf = (line: Line<never>): Block => ({ text: textOf(line) || undefined });
  return [
    ...(title ? [blockOf({ heading: title })] : []),
    ...lines.map(blockOf),
    ...buttons.flatMap((button) => (button.beside ? { text: button.beside.map(textOf).join('\n'), button } : [])),
    ...menus.flatMap((menu) => [...(menu.above ?? []).map(blockOf), { menu }]),
    ...prompt.map(blockOf),
  ];
}

export const joinBlocks = (blocks: Block[]): string => blocks.flatMap(({ text }) => text ?? []).join('\n');

/** A card's text from top to bottom. Long names are cut short if it would not fit a message otherwise. */
export function renderBlocks(view: View<never>): Block[] {
  const whole = blocksOf(view, false);
  return joinBlocks(whole).length <= CONTENT_LIMIT ? whole : blocksOf(view, true);
}

export const renderText = (view: View<never>): string => joinBlocks(renderBlocks(view));

export const fitsMessage = (view: View<never>): boolean => renderText(view).length <= CONTENT_LIMIT;

/** The card with as many entries of a list, up to `count`, as fit a message. */
export function withMostThatFit(count: number, language: string, cardWith: (count: number) => Card): LocalizedCard {
  const card = localize(cardWith(count), language);
  return count === 0 || fitsMessage(card) ? card : withMostThatFit(count - 1, language, cardWith);
}
