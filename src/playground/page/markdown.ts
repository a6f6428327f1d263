// Discord's block markdown. Unlike the common kind, it keeps every line break and every space.
import { element } from './dom.ts';
import { inlineMarkdown, type Directory } from './inline-markdown.ts';

type Rule = [pattern: RegExp, draw: (groups: string[], directory: Directory) => HTMLElement];

// The page's own title and the channel's name take the first two levels.
const HEADINGS = ['h3', 'h4', 'h5'] as const;
const LIST_MARK = /^ *(?:[-*]|\d+\.) +/;

function listItems(lines: string, directory: Directory): HTMLElement[] {
  return lines
    .trimEnd()
    .split('\n')
    .map((line) => element('li', {}, ...inlineMarkdown(line.replace(LIST_MARK, ''), directory)));
}

const RULES: Rule[] = [
  [/^```(?:[\w+-]*\n)?(.+?)\n?```\n?/s, ([code]) => element('pre', {}, element('code', {}, code))],
  [
    /^(#{1,3}) +(.+)\n?/,
    ([marks = '', text = ''], directory) =>
      element(HEADINGS[marks.length - 1] ?? 'h5', {}, ...inlineMarkdown(text, directory)),
  ],
  [/^-# +(.+)\n?/, ([text = ''], directory) => element('p', { class: 'subtext' }, ...inlineMarkdown(text, directory))],
  [/^>>> (.+)/s, ([text = ''], directory) => element('blockquote', {}, ...markdown(text, directory))],
  [
    /^((?:> .*\n?)+)/,
    ([lines = ''], directory) => element('blockquote', {}, ...markdown(lines.replace(/^> /gm, ''), directory)),
  ],
  [/^((?: *[-*] +.+\n?)+)/, ([lines = ''], directory) => element('ul', {}, ...listItems(lines, directory))],
  [
    /^((?: *\d+\. +.+\n?)+)/,
    ([lines = ''], directory) => element('ol', { start: String(parseInt(lines)) }, ...listItems(lines, directory)),
  ],
];

/** Plain text runs up to the next line that starts a block, or to a code block anywhere. */
const PARAGRAPH = /^(.*?)(?:\n(?=#{1,3} |-# |> |>>> | *[-*] | *\d+\. |```)|(?<=.)(?=```.+```)|\n?$)/s;

function paragraph([text = '']: string[], directory: Directory): HTMLElement {
  // A browser drops a block's last line break, and with it the blank line before a heading.
  return element('p', {}, ...inlineMarkdown(text, directory), (text === '' || text.endsWith('\n')) && '\n');
}

export function markdown(text: string, directory: Directory): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  for (let rest = text; rest !== '';) {
    const [pattern, draw] = RULES.find(([candidate]) => candidate.test(rest)) ?? [PARAGRAPH, paragraph];
    const [whole = rest, ...groups] = pattern.exec(rest) ?? [];
    blocks.push(draw(groups, directory));
    rest = rest.slice(whole.length);
  }
  return blocks;
}
