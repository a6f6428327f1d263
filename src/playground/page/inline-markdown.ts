// Draws Discord's inline markdown: emphasis, code, links, mentions and timestamps.
import type { Names } from '../protocol.ts';
import { button, element, externalLink, type Child } from './dom.ts';
import { timestamp } from './timestamps.ts';

/** How to draw mentions of roles and channels, which is the same for every message in a channel. */
export interface ChannelContext {
  roleName(id: string): string | undefined;
  channelName(id: string): string | undefined;
  categoryName(id: string): string | undefined;
  openChannel(id: string): void;
}

/** The same, with the names of the users whom one message mentions. */
export interface MentionContext extends ChannelContext {
  names: Names;
}

type Rule = [pattern: RegExp, draw: (groups: string[], context: MentionContext) => Child];

const wrapIn =
  (tag: 'strong' | 'em' | 'u' | 's'): Rule[1] =>
  ([inner = ''], context) =>
    element(tag, {}, ...inlineMarkdown(inner, context));

const mention = (text: string): HTMLElement => element('span', { class: 'mention' }, text);

function channelMention(id: string, channelContext: ChannelContext): HTMLElement {
  const name = channelContext.channelName(id);
  if (name === undefined) return mention(`#${channelContext.categoryName(id) ?? 'unknown'}`);
  return button({ class: 'mention' }, () => channelContext.openChannel(id), `#${name}`);
}

/** Draws one stand-in picture for every custom emoji, since the page never contacts Discord's servers. */
const customEmoji = (name: string): HTMLElement =>
  element('img', { class: 'emoji', src: '/emoji.svg', alt: name, title: name });

function spoiler(children: Child[]): HTMLElement {
  const cover = button({ class: 'spoiler' }, () => cover.replaceWith(...children), 'Spoiler');
  return cover;
}

// The rules are tried in order at each position. `(?:\\.|[^\\])` steps over escapes, so that `\*` closes nothing.
const RULES: Rule[] = [
  [/\\([^\p{L}\p{N}\s])/uy, ([character = '']) => character],
  [/(``?)(?!`)(.+?)\1(?!`)/sy, ([, code]) => element('code', {}, code)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn('strong')],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn('u')],
  [/\*(?!\s)((?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrapIn('em')],
  [/\b_((?:\\.|[^\\_])+)_\b/sy, wrapIn('em')],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn('s')],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, ([inner = ''], context) => spoiler(inlineMarkdown(inner, context))],
  [/<@!?(\d+)>/y, ([id = ''], { names }) => mention(`@${names[id] ?? 'unknown-user'}`)],
  [/<@&(\d+)>/y, ([id = ''], context) => mention(`@${context.roleName(id) ?? 'unknown-role'}`)],
  [/(@everyone|@here)/y, ([name = '']) => mention(name)],
  [/<a?(:\w+:)\d+>/y, ([name = '']) => customEmoji(name)],
  [/<(\/[^:<>]+):\d+>/y, ([command = '']) => mention(command)],
  [/<#(\d+)>/y, ([id = ''], context) => channelMention(id, context)],
  [/<t:(-?\d{1,12})(?::([tTdDsSfFR]))?>/y, ([seconds, style = 'f']) => timestamp(Number(seconds) * 1000, style)],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, ([label = '', url = '']) => externalLink(url, {}, label)],
  [/<(https?:\/\/[^\s<>]+)>/y, ([url = '']) => externalLink(url, {}, url)],
  [/(https?:\/\/[^\s<>]*[^\s<>.,:;"')\]])/y, ([url = '']) => externalLink(url, {}, url)],
];

function readAt(text: string, index: number, context: MentionContext): [child: Child, length: number] {
  for (const [pattern, draw] of RULES) {
    pattern.lastIndex = index;
    const match = pattern.exec(text);
    if (match) return [draw(match.slice(1), context), match[0].length];
  }
  return [text.charAt(index), 1];
}

export function inlineMarkdown(text: string, context: MentionContext): Child[] {
  const children: Child[] = [];
  for (let index = 0; index < text.length;) {
    const [child, length] = readAt(text, index, context);
    const last = children.at(-1);
    if (typeof child === 'string' && typeof last === 'string') children[children.length - 1] = last + child;
    else children.push(child);
    index += length;
  }
  return children;
}
