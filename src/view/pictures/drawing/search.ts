// The body of a review or of a duel's replay: one or two searches side by side. Each row has a guess with its answer,
// the number line as it stood before that guess, and a note.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Search, SearchFigure, SearchRow } from '../figure.ts';
import { CONTENT_WIDTH, frameHeight, MARGIN, WIDTH, type Body } from './frame.ts';
import { drawLegend, LEGEND_HEIGHT, MARK_WIDTH, type LegendEntry } from './legend.ts';
import { drawBestMark, drawFunnel, drawGuessMark, drawNumberLine, MARK_COLOURS, sizeOf } from './number-line.ts';
import type { NumberLine } from './number-line.ts';
import { cssOf, darken, PALETTE } from './palette.ts';
import { drawArrow, drawTarget, fillBox, type Box, type Point } from './shapes.ts';
import { drawText, SMALL, textWidth } from './text.ts';

type Row = SearchRow<string>;

/** Rows move closer together to keep the picture square, until their text would touch. */
const ROW_HEIGHT = { min: 42, max: 72 };
const HEADING_HEIGHT = 72;
const MORE_HEIGHT = 44;
const COLUMN_GAP = 40;
/** The space between a guess, its line and its note. */
const GAP = 20;
/** The width of the line of a single number, and the least width of the first line if its ends are to be labelled. */
const LINE_WIDTH = { narrowest: 44, labelled: 220 };
const MAX_NOTE_WIDTH = 150;
/** What a guess's box needs beside the digits, for its padding and its arrow. */
const GUESS_PADDING = 58;
const GUESS_STYLE = { size: SMALL, isBold: true };
const END_STYLE = { size: SMALL, colour: PALETTE.muted };

/** Writes a number in a way that suits every language. One that is far beyond any range gets an exponent. */
function numeral(value: number): string {
  const size = Math.abs(value);
  const grouped = size < 10_000 ? `${size}` : `${size}`.replace(/\B(?=(\d{3})+$)/g, '\u202f');
  return (value < 0 ? '−' : '') + (size < 1e10 ? grouped : size.toExponential(1).replace(/(\.0)?e\+/, 'e'));
}

const widest = (texts: string[], style: typeof GUESS_STYLE | typeof END_STYLE): number =>
  Math.max(0, ...texts.map((text) => textWidth(text, style)));

/** From the least to the greatest number that was possible. */
const spanOf = ({ possible, guess }: Row): NumberLine['span'] => ({
  min: possible[0]?.min ?? guess,
  max: possible.at(-1)?.max ?? guess,
});

/** A search that ends in a hit shows its target there, and one without a player needs no heading for that. */
const needsHeading = ({ player, rows }: Search<string>): boolean =>
  player !== undefined || rows.at(-1)?.answer !== 'hit';

/** The player's name at the left, and the number that they searched for at the right. */
function drawHeading(context: SKRSContext2D, { player, target }: Search<string>, { x, width }: Box): void {
  const y = 26;
  const style = { size: 36, isBold: true, maxWidth: width / 2 };
  const targetWidth = drawText(context, numeral(target), x + width, y, { ...style, align: 'right' });
  drawTarget(context, [x + width - targetWidth - 26, y], 16, MARK_COLOURS.hit);
  if (player !== undefined) drawText(context, player, x, y, { ...style, size: 40, maxWidth: width - targetWidth - 60 });
  fillBox(context, { x, y: HEADING_HEIGHT - 12, width, height: 2 }, 0, PALETTE.line);
}

/** The guess, beside an arrow that points to where the player was told that the number is. */
function drawGuessBox(context: SKRSContext2D, { guess, answer, flaw }: Row, box: Box): void {
  const mark = answer === 'hit' ? 'hit' : flaw;
  const colour = mark ? MARK_COLOURS[mark] : PALETTE.text;
  const icon: Point = [box.x + box.width - 23, box.y + box.height / 2];
  fillBox(context, box, 12, mark ? darken(colour, 0.78) : PALETTE.panel);
  drawText(context, numeral(guess), icon[0] - 21, icon[1], { ...GUESS_STYLE, align: 'right', colour });
  if (answer === 'hit') drawTarget(context, icon, 12, colour);
  else if (answer) drawArrow(context, answer === 'higher' ? 'up' : 'down', icon, 11, mark ? colour : PALETTE.muted);
}

function drawEnds(context: SKRSContext2D, { x, y, width, height, span }: NumberLine): void {
  if (span.min === span.max) return;
  drawText(context, numeral(span.min), x - GAP, y + height / 2, { ...END_STYLE, align: 'right' });
  drawText(context, numeral(span.max), x + width + GAP, y + height / 2, END_STYLE);
}

/** How the width of a column is divided. All columns have the same, so that two searches can be compared. */
interface Layout {
  rowHeight: number;
  guessWidth: number;
  /** The width of the widest line, and its centre, measured from the left of the column. */
  lineWidth: number;
  lineCentre: number;
  hasEnds: boolean;
  /** The room that is kept for notes. If there is none, a note takes its room from the line of its own row. */
  noteWidth: number;
  /** The size of the widest span, to which the widths of all lines relate. */
  largestSpan: number;
}

const noteWidthOf = ({ note }: Row): number =>
  note ? Math.min(MAX_NOTE_WIDTH, textWidth(note, GUESS_STYLE)) + GAP : 0;

function layOut(searches: Search<string>[], width: number, rowHeight: number): Layout {
  const rows = searches.flatMap((search) => search.rows);
  const spans = rows.map(spanOf);
  const guesses = rows.map(({ guess }) => numeral(guess));
  const ends = spans.flatMap(({ min, max }) => [numeral(min), numeral(max)]);
  const guessWidth = widest(guesses, GUESS_STYLE) + GUESS_PADDING;
  const noteWidth = searches.length > 1 ? 0 : Math.max(0, ...rows.map(noteWidthOf));
  const room = width - guessWidth - GAP - noteWidth;
  const betweenEnds = room - 2 * (widest(ends, END_STYLE) + GAP);
  const hasEnds = betweenEnds >= LINE_WIDTH.labelled;
  return {
    rowHeight,
    guessWidth,
    lineWidth: hasEnds ? betweenEnds : room,
    lineCentre: guessWidth + GAP + room / 2,
    hasEnds,
    noteWidth,
    largestSpan: Math.max(2, ...spans.map(sizeOf)),
  };
}

/** A line's width follows the logarithm of its span, so each halving narrows it by the same step. */
function lineOf(row: Row, column: Box, y: number, layout: Layout): NumberLine {
  const span = spanOf(row);
  const share = Math.log(sizeOf(span)) / Math.log(layout.largestSpan);
  const full = LINE_WIDTH.narrowest + share * (layout.lineWidth - LINE_WIDTH.narrowest);
  const [left, right] = [column.x + layout.guessWidth + GAP, column.x + column.width - noteWidthOf(row)];
  const width = Math.max(MIN_WIDTH, Math.min(full, right - left));
  const x = Math.max(left, Math.min(column.x + layout.lineCentre - width / 2, right - width));
  const height = layout.rowHeight < 52 ? 16 : 22;
  return { span, x, y: y - height / 2, width, height };
}
const MIN_WIDTH = 12;

function drawRows(context: SKRSContext2D, { rows }: Search<string>, column: Box, layout: Layout, accent: string): void {
  const placedRows = rows.map((row, at) => {
    const y = column.y + (at + 0.5) * layout.rowHeight;
    return { row, y, line: lineOf(row, column, y, layout) };
  });
  placedRows.forEach(({ row, y, line }, at) => {
    const next = placedRows[at + 1];
    const height = Math.min(50, layout.rowHeight - 4);
    if (next) drawFunnel(context, line, next.line, accent);
    drawNumberLine(context, line, row, (next?.row ?? row).possible, accent);
    if (layout.hasEnds) drawEnds(context, line);
    drawGuessBox(context, row, { x: column.x, y: y - height / 2, width: layout.guessWidth, height });
    if (!row.note) return;
    const colour = row.flaw ? MARK_COLOURS[row.flaw] : PALETTE.muted;
    const maxWidth = Math.min(MAX_NOTE_WIDTH, column.x + column.width - line.x - line.width - GAP);
    drawText(context, row.note, column.x + column.width, y, { ...GUESS_STYLE, align: 'right', colour, maxWidth });
  });
}

function legendOf(context: SKRSContext2D, { legend, accent }: SearchFigure<string>): LegendEntry[] {
  const swatch = ([x, y]: Point): Box => ({ x: x - MARK_WIDTH / 2, y: y - 8, width: MARK_WIDTH, height: 16 });
  const entries: Partial<LegendEntry>[] = [
    { name: legend.possible, drawMark: (centre) => fillBox(context, swatch(centre), 5, cssOf(accent)) },
    { name: legend.best, drawMark: (centre) => drawBestMark(context, swatch(centre)) },
    { name: legend.cost, drawMark: (centre) => drawGuessMark(context, centre, 'cost') },
    { name: legend.lie, drawMark: (centre) => drawGuessMark(context, centre, 'lie') },
  ];
  return entries.filter((entry): entry is LegendEntry => entry.name !== undefined);
}

export function searchBody(figure: SearchFigure<string>): Body {
  const { searches } = figure;
  const rowCount = Math.max(1, ...searches.map(({ rows }) => rows.length));
  const top = searches.some(needsHeading) ? HEADING_HEIGHT : 0;
  const aroundRows = top + (searches.some(({ more }) => more) ? MORE_HEIGHT : 0) + LEGEND_HEIGHT;
  const squareRow = Math.floor((WIDTH - frameHeight(figure) - aroundRows) / rowCount);
  const rowHeight = Math.min(ROW_HEIGHT.max, Math.max(ROW_HEIGHT.min, squareRow));
  const height = aroundRows + rowCount * rowHeight;
  const width = (CONTENT_WIDTH + COLUMN_GAP) / searches.length - COLUMN_GAP;
  const layout = layOut(searches, width, rowHeight);

  function drawSearch(context: SKRSContext2D, search: Search<string>, x: number): void {
    const column = { x, y: top, width, height: search.rows.length * rowHeight };
    const centred = { ...END_STYLE, align: 'center', maxWidth: width } as const;
    if (top > 0) drawHeading(context, search, column);
    drawRows(context, search, column, layout, cssOf(figure.accent));
    if (search.more) drawText(context, search.more, x + width / 2, top + column.height + MORE_HEIGHT / 2, centred);
    else if (search.rows.length === 0) drawText(context, '—', x + width / 2, top + rowHeight / 2, centred);
  }

  return {
    height,
    draw(context) {
      searches.forEach((search, at) => drawSearch(context, search, MARGIN + at * (width + COLUMN_GAP)));
      drawLegend(context, legendOf(context, figure), height - LEGEND_HEIGHT);
    },
  };
}
