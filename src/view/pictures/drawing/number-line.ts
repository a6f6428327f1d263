// The number line of a row in a picture of a search, with its marks. Each line is zoomed to the numbers that were still
// possible, because on a common scale the later ones would be narrower than a pixel.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { SearchRow } from '../figure.ts';
import { cssOf, darken, lighten, PALETTE, translucent } from './palette.ts';
import { drawArrow, drawCross, drawTarget, fillBox, fillCircle, fillPolygon, placed, strokeBox } from './shapes.ts';
import { verticalGradient, type Box, type Point } from './shapes.ts';

type Row = SearchRow<string>;
type Run = Row['possible'][number];

/** The colours of the marks on a line, and of the text that goes with them. */
export const MARK_COLOURS = {
  best: lighten(cssOf('green'), 0.25),
  hit: lighten(cssOf('green'), 0.25),
  cost: lighten(cssOf('orange'), 0.15),
  lie: lighten(cssOf('red'), 0.2),
};

/** A run is drawn at least this wide, however few of the line's numbers it holds. */
const MIN_RUN_WIDTH = 6;
/** Numbers that have this much room each are drawn as separate cells. */
const MIN_CELL_WIDTH = 16;
const CELL_GAP = 3;

/** The box that a line fills, and the numbers at its two ends. */
export interface NumberLine extends Box {
  span: Run;
}

export const sizeOf = ({ min, max }: Run): number => max - min + 1;

/** The part of a line that a run covers. Whatever lies beyond the line's ends is left off. */
function boxOf(line: NumberLine, { min, max }: Run, minWidth = MIN_RUN_WIDTH): Box {
  const xOf = (edge: number): number =>
    Math.min(1, Math.max(0, (edge - line.span.min) / sizeOf(line.span))) * line.width;
  const width = Math.max(minWidth, xOf(max + 1) - xOf(min));
  return { x: line.x + (xOf(min) + xOf(max + 1) - width) / 2, y: line.y, width, height: line.height };
}

function drawRuns(context: SKRSContext2D, line: NumberLine, runs: Run[], colour: string): void {
  const hasCells = line.width / sizeOf(line.span) >= MIN_CELL_WIDTH;
  for (const run of runs) {
    const [min, max] = [Math.max(run.min, line.span.min), Math.min(run.max, line.span.max)];
    if (min > max) continue;
    if (!hasCells) fillBox(context, boxOf(line, run), 5, colour);
    else
      for (let step = 0; step <= max - min; step++) {
        const cell = boxOf(line, { min: min + step, max: min + step });
        fillBox(context, { ...cell, x: cell.x + CELL_GAP / 2, width: cell.width - CELL_GAP }, 5, colour);
      }
  }
}

/** Joins a line to the part of the line above that it enlarges. */
export function drawFunnel(context: SKRSContext2D, above: NumberLine, below: NumberLine, colour: string): void {
  const from = boxOf(above, below.span);
  const [top, bottom] = [above.y + above.height, below.y];
  const middle = (top + bottom) / 2;
  const [fromLeft, fromRight] = [from.x + 2, from.x + from.width - 2];
  const [toLeft, toRight] = [below.x + 2, below.x + below.width - 2];
  context.beginPath();
  context.moveTo(fromLeft, top);
  context.bezierCurveTo(fromLeft, middle, toLeft, middle, toLeft, bottom);
  context.lineTo(toRight, bottom);
  context.bezierCurveTo(toRight, middle, fromRight, middle, fromRight, top);
  context.fillStyle = verticalGradient(context, top, bottom, [translucent(colour, 0.38), translucent(colour, 0.12)]);
  context.fill();
}

/** The frame around the best guesses. */
export function drawBestMark(context: SKRSContext2D, box: Box): void {
  const frame = { x: box.x - 2, y: box.y - 6, width: box.width + 4, height: box.height + 12 };
  strokeBox(context, frame, 8, 4, MARK_COLOURS.best);
}

/** A guess is a disc, a costly guess a diamond, and one that was lied about a disc with a cross. */
export function drawGuessMark(context: SKRSContext2D, centre: Point, flaw: Row['flaw']): void {
  if (flaw === 'cost') {
    const diamond = placed([0, -1, 1, 0, 0, 1, -1, 0], centre, 12);
    fillPolygon(context, diamond, PALETTE.background, 6);
    fillPolygon(context, diamond, MARK_COLOURS.cost, 2);
  } else if (flaw === 'lie') {
    fillCircle(context, centre, 19, PALETTE.background);
    fillCircle(context, centre, 16, cssOf('red'));
    drawCross(context, centre, 7.5, PALETTE.text);
  } else {
    fillCircle(context, centre, 13, PALETTE.background);
    fillCircle(context, centre, 9.5, PALETTE.text);
  }
}

function drawGuess(context: SKRSContext2D, line: NumberLine, { guess, answer, flaw }: Row): void {
  const { x, width } = boxOf(line, { min: guess, max: guess }, 0);
  const centre: Point = [x + width / 2, line.y + line.height / 2];
  if (guess < line.span.min || guess > line.span.max) {
    // A guess beyond the line is an arrow that points off its end.
    const direction = guess < line.span.min ? 'left' : 'right';
    const inside: Point = [centre[0] + (direction === 'left' ? 6 : -6), centre[1]];
    drawArrow(context, direction, inside, 21, PALETTE.background);
    drawArrow(context, direction, inside, 15, flaw ? MARK_COLOURS[flaw] : PALETTE.text);
  } else if (answer === 'hit') {
    fillCircle(context, centre, 20, PALETTE.background);
    drawTarget(context, centre, 16, MARK_COLOURS.hit);
  } else drawGuessMark(context, centre, flaw);
}

/** Draws a row's line. Of its possible numbers, those in `remaining` are bright, and those that the answer ruled out dim. */
export function drawNumberLine(
  context: SKRSContext2D,
  line: NumberLine,
  row: Row,
  remaining: Run[],
  colour: string,
): void {
  if (row.possible.length !== 1)
    fillBox(context, { ...line, y: line.y + line.height / 2 - 1, height: 2 }, 0, PALETTE.line);
  drawRuns(context, line, row.possible, darken(colour, 0.62));
  drawRuns(context, line, remaining, colour);
  if (row.best && sizeOf(line.span) > 1) drawBestMark(context, boxOf(line, row.best, 14));
  drawGuess(context, line, row);
}
