// Discord's block markdown. Unlike the common kind, it keeps every line break and every space.
import { element } from './dom.ts';
import { inlineMarkdown, type MentionContext } from './inline-markdown.ts';

type Rule = [pattern: RegExp, draw: (groups: string[], context: MentionContext) => HTMLElement];

// The page's own title and the channel's name take the first two levels.
const HEADINGS = ['h3', 'h4', 'h5'] as const;
const LIST_MARKER = /^ *(?:[-*]|\d+\.) +/;

function listItems(lines: string, context: MentionContext): HTMLElement[] {
  return lines
    .trimEnd()
    .split('\n')
    .map((line) => element('li', {}, ...inlineMarkdown(line.replace(LIST_MARKER, ''), context)));
}

const RULES: Rule[] = [
  [/^```(?:[\w+-]*\n)?(.+?)\n?```\n?/s, ([code]) => element('pre', {}, element('code', {}, code))],
  [
    /^(#{1,3}) +(.+)\n?/,
    ([hashes = '', text = ''], context) =>
      element(HEADINGS[hashes.length - 1] ?? 'h5', {}, ...inlineMarkdown(text, context)),
  ],
  [/^-# +(.+)\n?/, ([text = ''], context) => element('p', { class: 'subtext' }, ...inlineMarkdown(text, context))],
  [/^>>> (.+)/s, ([text = ''], context) => element('blockquote', {}, ...markdown(text, context))],
  [
    /^((?:> .*\n?)+)/,
    ([lines = ''], context) => element('blockquote', {}, ...markdown(lines.replace(/^> /gm, ''), context)),
  ],
  [/^((?: *[-*] +.+\n?)+)/, ([lines = ''], context) => element('ul', {}, ...listItems(lines, context))],
  [
    /^((?: *\d+\. +.+\n?)+)/,
    ([lines = ''], context) => element('ol', { start: String(parseInt(lines)) }, ...listItems(lines, context)),
  ],
];

/** Plain text runs up to the next line that starts a block, or to a code block anywhere. */
const PARAGRAPH = /^(.*?)(?:\n(?=#{1,3} |-# |> |>>> | *[-*] | *\d+\. |```)|(?<=.)(?=```.+```)|\n?$)/s;

function paragraph([text = '']: string[], context: MentionContext): HTMLElement {
  // A browser drops a block's last line break, and with it the blank line before a heading.
  return element('p', {}, ...inlineMarkdown(text, context), (text === '' || text.endsWith('\n')) && '\n');
}

export function markdown(text: string, context: MentionContext): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  for (let rest = text; rest !== '';) {
    const [pattern, draw] = RULES.find(([candidate]) => candidate.test(rest)) ?? [PARAGRAPH, paragraph];
    const [whole = rest, ...groups] = pattern.exec(rest) ?? [];
    blocks.push(draw(groups, context));
    rest = rest.slice(whole.length);
  }
  return blocks;
}
