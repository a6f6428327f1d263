// Renders cards as plain text for the console, which has one game and one player, and so needs no titles.
import type { Card } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { isDivider, type Line, type Span } from '../../view/text.ts';

/** Erases the screen and the scrollback, and goes to the top. */
const CLEAR = '\u001b[2J\u001b[3J\u001b[H';

function spanText(span: Span<never>): string {
  if (typeof span === 'string') return span;
  if ('at' in span || 'countdown' in span) return new Date('at' in span ? span.at : span.countdown).toLocaleString();
  return 'named' in span ? (span.name ?? span.named) : Object.values(span).join('');
}

function lineText(line: Line<never>): string {
  if (Array.isArray(line)) return line.map(spanText).join('');
  if (typeof line === 'string') return line;
  if ('divider' in line) return '';
  if ('heading' in line) return lineText(line.heading);
  if ('item' in line) return `- ${lineText(line.item)}`;
  if ('large' in line) return `\n    ${line.large}\n`;
  return 'small' in line ? lineText(line.small) : spanText(line);
}

export function cardText(card: Card, language?: string): string {
  const { lines, prompt = [] } = localize(card, language);
  return [...lines, ...prompt]
    .filter((line) => !isDivider(line))
    .map(lineText)
    .join('\n');
}

/**
 * What to print to hide a flash: blank lines that scroll it away, and on a terminal also the code to clear the screen.
 */
export const wipe = (isTerminal: boolean): string => '\n'.repeat(100) + (isTerminal ? CLEAR : '');
