// Draws a line of text into the room that it is given. Labels come in any length and names in any script, so a line
// loses the characters that the font lacks, then shrinks, and is then cut with an ellipsis.
import type { SKRSContext2D } from '@napi-rs/canvas';
import { cssFont, hasGlyph, widthOf } from './font.ts';
import { PALETTE } from './palette.ts';

/** The smallest text. A phone shows a picture at about a third of its size. */
export const SMALL = 30;
/** The height of Inter's capitals and digits, as a share of the font size. */
const CAP_HEIGHT = 0.727;
/** Separates the parts of a line, as in "Ada · 1–200". A name is such a part, and is cut or replaced by itself. */
const SEPARATOR = ' · ';
/** Stands for a name of which the font can draw nothing. */
const UNDRAWABLE = '•••';

export interface TextStyle {
  /** The font size at which the text is drawn if it fits. */
  size: number;
  /** The size to which it may shrink before it is cut. The default is `SMALL`. */
  minSize?: number;
  isBold?: boolean;
  colour?: string;
  align?: 'left' | 'center' | 'right';
  maxWidth?: number;
}

/** Keeps what the font can draw of a character. A decorative letter, such as 𝓐, becomes its plain form. */
function drawableOf(character: string): string {
  const plain = hasGlyph(character) ? character : character.normalize('NFKC');
  // Marks that belong to no letter pile up over other lines, and control characters can reverse the text.
  return plain.replace(/./gsu, (each) => (hasGlyph(each) && !/[\p{M}\p{C}]/u.test(each) ? each : ''));
}

function drawableParts(text: string): string[] {
  if (text === '') return [];
  return text.split(SEPARATOR).map((part) => {
    const kept = part.normalize('NFC').replace(/[^ -~]/gu, drawableOf);
    return kept.replace(/\s{2,}|[\u2028\u2029]/g, ' ').trim() || UNDRAWABLE;
  });
}

/** The first letter or digit of a name as a capital, if the font can draw any. */
export function initialOf(name: string): string | undefined {
  const initial = /[\p{L}\p{N}]/u.exec(drawableParts(name).join(''))?.[0];
  const capital = initial?.toUpperCase();
  return capital?.length === 1 && hasGlyph(capital) ? capital : initial;
}

/** The width of a text at its full size, without the characters that would be left out. */
export const textWidth = (text: string, { size, isBold }: TextStyle): number =>
  widthOf(drawableParts(text).join(SEPARATOR), size, isBold);

export const widest = (texts: string[], style: TextStyle): number =>
  Math.max(0, ...texts.map((text) => textWidth(text, style)));

/** The largest font size at which each of the texts fits, or else the least. Texts that stand side by side share it. */
export function fittingSize(texts: string[], style: TextStyle): number {
  const { size, minSize = SMALL, maxWidth = Infinity } = style;
  const width = widest(texts, style);
  return width <= maxWidth ? size : Math.max(minSize, Math.floor((size * maxWidth) / width));
}

/**
 * Shortens a line until it fits, by cutting its longest part. A part with letters counts as four times as long, so that
 * a name is cut well before a date or a range.
 */
function cutToFit(texts: string[], { size, isBold, maxWidth = Infinity }: TextStyle): string {
  const parts = texts.map((text) => ({ text, kept: text.length, weight: /\p{L}/u.test(text) ? 4 : 1 }));
  for (;;) {
    const cut = parts.map(({ text, kept }) => (kept === text.length ? text : `${text.slice(0, kept).trim()}…`));
    const line = cut.join(SEPARATOR);
    const [longest] = parts.toSorted((one, other) => other.kept * other.weight - one.kept * one.weight);
    // Half a pixel allows for rounding, when a text has been given exactly its own width.
    if (!longest?.kept || widthOf(line, size, isBold) <= maxWidth + 0.5) return line;
    longest.kept--;
  }
}

/** Draws a line whose capitals are centred on the height `y`, and returns its width. */
export function drawText(context: SKRSContext2D, text: string, x: number, y: number, style: TextStyle): number {
  const size = fittingSize([text], style);
  const line = cutToFit(drawableParts(text), { ...style, size });
  context.font = cssFont(size, style.isBold);
  context.fillStyle = style.colour ?? PALETTE.text;
  context.textAlign = style.align ?? 'left';
  context.fillText(line, x, Math.round(y + (size * CAP_HEIGHT) / 2));
  return widthOf(line, size, style.isBold);
}

/** Breaks a text that is too wide into two lines, at the space or hyphen that makes them most alike in width. */
export function wrap(text: string, style: TextStyle): string[] {
  if (textWidth(text, style) <= (style.maxWidth ?? Infinity)) return [text];
  const breaks = [...text.matchAll(/[ -](?=.)/g)].map(({ index }) => [text.slice(0, index + 1), text.slice(index + 1)]);
  return breaks.sort((one, other) => widest(one, style) - widest(other, style))[0] ?? [text];
}
