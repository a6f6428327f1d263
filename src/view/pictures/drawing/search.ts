// The body of a review or of a duel's replay: one or two searches side by side, above their legend.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Colour } from '../../colours.ts';
import type { Search, SearchFigure } from '../figure.ts';
import { CONTENT_WIDTH, frameHeight, MARGIN, WIDTH, type Body } from './frame.ts';
import { layOutLegend, MARK_WIDTH, type LegendEntry } from './legend.ts';
import { drawBestMark, drawGuessMark, MARK_COLOURS } from './number-line.ts';
import { cssOf, PALETTE } from './palette.ts';
import { drawRows, layOutRows, numeral } from './search-rows.ts';
import { drawTarget, fillBox, type Box, type Point } from './shapes.ts';
import { drawText, SMALL } from './text.ts';

/** Rows move closer together to keep the picture square, until their text would touch. */
const ROW_HEIGHT = { min: 38, max: 72 };
const HEADING_HEIGHT = 70;
const FOOTER_HEIGHT = 46;
const SEARCH_GAP = 40;
const LEGEND_GAP = 12;

/** A search without a player has no heading to show its target in. If no hit shows it either, the footer does. */
const hasTargetInFooter = ({ player, rows }: Search<string>): boolean =>
  player === undefined && rows.at(-1)?.answer !== 'hit';

const hasFooter = (search: Search<string>): boolean => search.more !== undefined || hasTargetInFooter(search);

/** The first search has the picture's accent, and the second a colour that is far from it. */
function coloursOf({ accent, searches }: SearchFigure<string>): string[] {
  const cool: Colour[] = ['blue', 'cyan', 'blurple', 'violet'];
  return searches.map((_, at) => cssOf(at === 0 ? accent : cool.includes(accent) ? 'amber' : 'blue'));
}

/** Draws the number that was searched for so that it ends at a point, and returns the width that it takes. */
function drawSoughtNumber(context: SKRSContext2D, target: number, [right, y]: Point): number {
  const width = drawText(context, numeral(target), right, y, { size: 34, isBold: true, align: 'right' });
  drawTarget(context, [right - width - 25, y], 15, MARK_COLOURS.hit);
  return width + 56;
}

function drawHeading(context: SKRSContext2D, { player, target }: Search<string>, area: Box, colour: string): void {
  if (player === undefined) return;
  const taken = drawSoughtNumber(context, target, [area.x + area.width, 26]);
  drawText(context, player, area.x, 26, { size: 40, isBold: true, maxWidth: area.width - taken });
  fillBox(context, { ...area, y: HEADING_HEIGHT - 13, height: 4 }, 2, colour);
}

/** Says how many guesses are left out. A search without guesses gets a dash, so that it does not look unfinished. */
function drawFooter(context: SKRSContext2D, search: Search<string>, area: Box): void {
  const y = area.y + area.height + FOOTER_HEIGHT / 2 + 4;
  const taken = hasTargetInFooter(search) ? drawSoughtNumber(context, search.target, [area.x + area.width, y]) : 0;
  const text = search.more ?? (search.rows.length === 0 ? '—' : '');
  drawText(context, text, area.x, y, { size: SMALL, colour: PALETTE.muted, maxWidth: area.width - taken });
}

function legendOf({ legend }: SearchFigure<string>, colours: string[]): LegendEntry[] {
  const swatch = ([x, y]: Point): Box => ({ x: x - MARK_WIDTH / 2, y: y - 8, width: MARK_WIDTH, height: 16 });
  const drawPossible = (context: SKRSContext2D, centre: Point): void => {
    const [box, pitch] = [swatch(centre), (MARK_WIDTH + 2) / colours.length];
    colours.forEach((colour, at) => fillBox(context, { ...box, x: box.x + at * pitch, width: pitch - 2 }, 5, colour));
  };
  const entries: Partial<LegendEntry>[] = [
    { name: legend.possible, drawMark: drawPossible },
    { name: legend.best, drawMark: (context, centre) => drawBestMark(context, swatch(centre)) },
    { name: legend.cost, drawMark: (context, centre) => drawGuessMark(context, centre, 'cost') },
    { name: legend.lie, drawMark: (context, centre) => drawGuessMark(context, centre, 'lie') },
  ];
  return entries.filter((entry): entry is LegendEntry => entry.name !== undefined);
}

export function searchBody(figure: SearchFigure<string>): Body {
  const { searches } = figure;
  const colours = coloursOf(figure);
  const legend = layOutLegend(legendOf(figure, colours), CONTENT_WIDTH);
  const top = searches.some(({ player }) => player !== undefined) ? HEADING_HEIGHT : 0;
  const aroundRows = top + (searches.some(hasFooter) ? FOOTER_HEIGHT : 0) + LEGEND_GAP + legend.height;
  const allRows = searches.map(({ rows }) => rows);
  const rowCount = Math.max(1, ...allRows.map((rows) => rows.length));
  const heightForSquare = Math.floor((WIDTH - frameHeight(figure) - aroundRows) / rowCount);
  const rowHeight = Math.min(ROW_HEIGHT.max, Math.max(ROW_HEIGHT.min, heightForSquare));
  const height = aroundRows + rowCount * rowHeight;
  const width = (CONTENT_WIDTH + SEARCH_GAP) / searches.length - SEARCH_GAP;
  const layout = layOutRows(allRows, width, rowHeight);

  return {
    height,
    draw(context) {
      searches.forEach((search, at) => {
        const area = { x: MARGIN + at * (width + SEARCH_GAP), y: top, width, height: search.rows.length * rowHeight };
        const colour = colours[at] ?? PALETTE.text;
        drawHeading(context, search, area, colour);
        drawRows(context, search.rows, [area.x, area.y], layout, colour);
        drawFooter(context, search, area);
      });
      legend.draw(context, height - legend.height);
    },
  };
}
