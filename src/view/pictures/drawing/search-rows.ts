// The rows of one search. Each has a guess with its answer, the number line as it stood before that guess, and a note.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { SearchRow } from '../figure.ts';
import { drawFunnel, drawNumberLine, MARK_COLOURS, sizeOf, type NumberLine } from './number-line.ts';
import { darken, PALETTE } from './palette.ts';
import { drawArrow, drawTarget, fillBox, type Box, type Point } from './shapes.ts';
import { drawText, SMALL, textWidth, widest } from './text.ts';

type Row = SearchRow<string>;

/** The space between a guess, its line, the line's ends and its note. */
const GAP = 20;
/** The width of the line of a single number, and the least width that labels at its ends or a note may leave a line. */
const LINE_WIDTH = { single: 44, betweenEnds: 220, besideNote: 120 };
const MAX_NOTE_WIDTH = 150;
/** What a guess's box needs beside the digits, for its padding and its arrow. */
const GUESS_PADDING = 58;
const BOLD = { size: SMALL, isBold: true };
const END_STYLE = { size: SMALL, colour: PALETTE.muted };

/** How the width of a search is divided. Two searches share one layout, so that they can be compared. */
export interface RowLayout {
  width: number;
  rowHeight: number;
  guessWidth: number;
  /** The width of the widest line. */
  lineWidth: number;
  /** The centre of the lines, measured from the left of the search. */
  lineCentre: number;
  /** Whether there is room to label the ends of the lines. */
  hasEnds: boolean;
  /** How many numbers the widest line spans. */
  largestSpan: number;
}

/** Writes a number in a way that suits every language. One that is far beyond any range gets an exponent. */
export function numeral(value: number): string {
  const size = Math.abs(value);
  const grouped = size < 10_000 ? `${size}` : `${size}`.replace(/\B(?=(\d{3})+$)/g, '\u202f');
  return (value < 0 ? '−' : '') + (size < 1e10 ? grouped : size.toExponential(1).replace(/(\.0)?e\+/, 'e'));
}

/** From the least to the greatest number that was possible. */
const spanOf = ({ possible, guess }: Row): NumberLine['span'] => ({
  min: possible[0]?.min ?? guess,
  max: possible.at(-1)?.max ?? guess,
});

const noteWidthOf = ({ note }: Row): number => (note ? Math.min(MAX_NOTE_WIDTH, textWidth(note, BOLD)) + GAP : 0);

/** Lays out the rows of one or two searches, each of which is `width` wide. */
export function layOutRows(searches: Row[][], width: number, rowHeight: number): RowLayout {
  const rows = searches.flat();
  const spans = rows.map(spanOf);
  const guesses = rows.map(({ guess }) => numeral(guess));
  const ends = spans.flatMap(({ min, max }) => [numeral(min), numeral(max)]);
  const guessWidth = widest(guesses, BOLD) + GUESS_PADDING;
  // Two searches have no room for a column of notes or for labelled ends. There a note narrows the line of its own row.
  const isAlone = searches.length === 1;
  const room = width - guessWidth - GAP - (isAlone ? Math.max(0, ...rows.map(noteWidthOf)) : 0);
  const betweenEnds = room - 2 * (widest(ends, END_STYLE) + GAP);
  const hasEnds = isAlone && betweenEnds >= LINE_WIDTH.betweenEnds;
  const largestSpan = Math.max(2, ...spans.map(sizeOf));
  const [lineWidth, lineCentre] = [hasEnds ? betweenEnds : room, guessWidth + GAP + room / 2];
  return { width, rowHeight, guessWidth, lineWidth, lineCentre, hasEnds, largestSpan };
}

/** A note is left out if it would crowd out its line. The legend still names the row's mark. */
const showsNote = (row: Row, { width, guessWidth }: RowLayout): boolean =>
  width - guessWidth - GAP - noteWidthOf(row) >= LINE_WIDTH.besideNote;

/** A line's width follows the logarithm of its span, so each halving narrows it by the same step. */
function lineOf(row: Row, [x, y]: Point, layout: RowLayout): NumberLine {
  const span = spanOf(row);
  const share = Math.log(sizeOf(span)) / Math.log(layout.largestSpan);
  const left = layout.guessWidth + GAP;
  const right = layout.width - (showsNote(row, layout) ? noteWidthOf(row) : 0);
  const width = Math.min(right - left, LINE_WIDTH.single + share * (layout.lineWidth - LINE_WIDTH.single));
  const height = layout.rowHeight < 52 ? 16 : 22;
  return { span, x: x + Math.min(layout.lineCentre - width / 2, right - width), y: y - height / 2, width, height };
}

/** The guess, beside an arrow that points to where the player was told that the number is. */
function drawGuessBox(context: SKRSContext2D, { guess, answer, flaw }: Row, [x, y]: Point, layout: RowLayout): void {
  const mark = answer === 'hit' ? 'hit' : flaw;
  const colour = mark ? MARK_COLOURS[mark] : PALETTE.text;
  const height = Math.min(50, Math.round(layout.rowHeight * 0.89));
  const box: Box = { x, y: y - height / 2, width: layout.guessWidth, height };
  const icon: Point = [x + box.width - 23, y];
  fillBox(context, box, 12, mark ? darken(colour, 0.78) : PALETTE.panel);
  drawText(context, numeral(guess), icon[0] - 21, y, { ...BOLD, align: 'right', colour });
  if (answer === 'hit') drawTarget(context, icon, 12, colour);
  else if (answer) drawArrow(context, answer === 'higher' ? 'up' : 'down', icon, 11, mark ? colour : PALETTE.muted);
}

function drawEnds(context: SKRSContext2D, { x, y, width, height, span }: NumberLine): void {
  if (span.min === span.max) return;
  drawText(context, numeral(span.min), x - GAP, y + height / 2, { ...END_STYLE, align: 'right' });
  drawText(context, numeral(span.max), x + width + GAP, y + height / 2, END_STYLE);
}

/** The numbers that a row's answer has left possible. Only the next row says which those are, unless it was a hit. */
function remainingAfter({ guess, answer, possible }: Row, next?: Row): Row['possible'] {
  return answer === 'hit' ? [{ min: guess, max: guess }] : (next?.possible ?? possible);
}

/** Draws the rows of a search from its top left corner, with their lines in `colour`. */
export function drawRows(
  context: SKRSContext2D,
  rows: Row[],
  [x, top]: Point,
  layout: RowLayout,
  colour: string,
): void {
  rows.forEach((row, at) => {
    const y = top + (at + 0.5) * layout.rowHeight;
    const line = lineOf(row, [x, y], layout);
    const next = rows[at + 1];
    if (next) drawFunnel(context, line, lineOf(next, [x, y + layout.rowHeight], layout), colour);
    drawNumberLine(context, line, row, remainingAfter(row, next), colour);
    drawGuessBox(context, row, [x, y], layout);
    if (layout.hasEnds) drawEnds(context, line);
    if (row.note && showsNote(row, layout)) {
      const style = { ...BOLD, colour: row.flaw ? MARK_COLOURS[row.flaw] : PALETTE.muted, maxWidth: MAX_NOTE_WIDTH };
      drawText(context, row.note, x + layout.width, y, { ...style, align: 'right' });
    }
  });
}
