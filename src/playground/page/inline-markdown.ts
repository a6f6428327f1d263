import type { Names } from '../protocol.ts';
import { button, element, externalLink, type Child } from './dom.ts';
import { timestamp } from './timestamps.ts';

/** What is the same for every message in a channel. */
export interface Place {
  roleName(id: string): string | undefined;
  channelName(id: string): string | undefined;
  openChannel(id: string): void;
}

export interface Directory extends Place {
  names: Names;
}

type Rule = [pattern: RegExp, draw: (groups: string[], directory: Directory) => Child];

const wrapIn =
  (tag: 'strong' | 'em' | 'u' | 's'): Rule[1] =>
  ([inner = ''], directory) =>
    element(tag, {}, ...inlineMarkdown(inner, directory));

const mention = (text: string): HTMLElement => element('span', { class: 'mention' }, text);

function channelMention(id: string, place: Place): HTMLElement {
  const name = place.channelName(id);
  if (name === undefined) return mention('#unknown');
  return button({ class: 'mention' }, () => place.openChannel(id), `#${name}`);
}

/** The real picture is on Discord's servers, which the page never asks, so one stands in for all. */
const customEmoji = (name: string): HTMLElement =>
  element('img', { class: 'emoji', src: '/emoji.svg', alt: name, title: name });

function spoiler(children: Child[]): HTMLElement {
  const cover = button({ class: 'spoiler' }, () => cover.replaceWith(...children), 'Spoiler');
  return cover;
}

// Tried in order at each position. `(?:\\.|[^\\])` steps over escapes, so that an escaped mark closes nothing.
const RULES: Rule[] = [
  [/\\([^\p{L}\p{N}\s])/uy, ([character = '']) => character],
  [/(``?)(?!`)(.+?)\1(?!`)/sy, ([, code]) => element('code', {}, code)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn('strong')],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn('u')],
  [/\*(?!\s)((?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrapIn('em')],
  [/\b_((?:\\.|[^\\_])+)_\b/sy, wrapIn('em')],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn('s')],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, ([inner = ''], directory) => spoiler(inlineMarkdown(inner, directory))],
  [/<@!?(\d+)>/y, ([id = ''], { names }) => mention(`@${names[id] ?? 'unknown-user'}`)],
  [/<@&(\d+)>/y, ([id = ''], directory) => mention(`@${directory.roleName(id) ?? 'unknown-role'}`)],
  [/(@everyone|@here)/y, ([name = '']) => mention(name)],
  [/<a?(:\w+:)\d+>/y, ([name = '']) => customEmoji(name)],
  [/<(\/[^:<>]+):\d+>/y, ([command = '']) => mention(command)],
  [/<#(\d+)>/y, ([id = ''], directory) => channelMention(id, directory)],
  [/<t:(-?\d{1,12})(?::([tTdDsSfFR]))?>/y, ([seconds, style = 'f']) => timestamp(Number(seconds) * 1000, style)],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, ([label = '', url = '']) => externalLink(url, {}, label)],
  [/<(https?:\/\/[^\s<>]+)>/y, ([url = '']) => externalLink(url, {}, url)],
  [/(https?:\/\/[^\s<>]*[^\s<>.,:;"')\]])/y, ([url = '']) => externalLink(url, {}, url)],
];

function readAt(text: string, index: number, directory: Directory): [child: Child, length: number] {
  for (const [pattern, draw] of RULES) {
    pattern.lastIndex = index;
    const match = pattern.exec(text);
    if (match) return [draw(match.slice(1), directory), match[0].length];
  }
  return [text.charAt(index), 1];
}

export function inlineMarkdown(text: string, directory: Directory): Child[] {
  const children: Child[] = [];
  for (let index = 0; index < text.length;) {
    const [child, length] = readAt(text, index, directory);
    const last = children.at(-1);
    if (typeof child === 'string' && typeof last === 'string') children[children.length - 1] = last + child;
    else children.push(child);
    index += length;
  }
  return children;
}
