// The body of /stats: a bar chart and a line chart, each on a panel. Either or both may be missing.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { ProfileFigure } from '../figure.ts';
import { CONTENT_WIDTH, MARGIN, PANEL_RADIUS, type Body } from './frame.ts';
import { layOutLegend, MARK_WIDTH, type LegendEntry } from './legend.ts';
import { cssOf, darken, lighten, PALETTE, translucent } from './palette.ts';
import {
  drawSparkle,
  fillBox,
  fillCircle,
  fillPolygon,
  strokeLine,
  verticalGradient,
  type Box,
  type Point,
} from './shapes.ts';
import { drawText, SMALL } from './text.ts';

type Bars = NonNullable<ProfileFigure<string>['bars']>;
type Lines = NonNullable<ProfileFigure<string>['progress']>['lines'];

const PANEL = { gap: 20, padding: 24, titleHeight: 68, bottomPadding: 12 };
/** Two panels are as high as a square picture allows. One alone has more room. */
const PANEL_HEIGHT = { paired: 318, alone: 400 };
const BAR_GAP = 12;
/** The room for a line of small text above or below a bar. */
const LABEL_HEIGHT = 40;
/** The room for the numbers at the left of the line chart. */
const AXIS_WIDTH = 70;
const AXIS_LABEL = { size: SMALL, colour: PALETTE.muted };
/** The radius of the mark at the end of a line. */
const END_RADIUS = 11;

/** Draws a panel with its title, and returns the room that is left for its chart. */
function drawPanel(context: SKRSContext2D, title: string, top: number, height: number): Box {
  const [x, width] = [MARGIN + PANEL.padding, CONTENT_WIDTH - 2 * PANEL.padding];
  fillBox(context, { x: MARGIN, y: top, width: CONTENT_WIDTH, height }, PANEL_RADIUS, PALETTE.panel);
  drawText(context, title, x, top + 36, { size: 32, isBold: true, maxWidth: width });
  return { x, y: top + PANEL.titleHeight, width, height: height - PANEL.titleHeight - PANEL.bottomPadding };
}

function drawBars(context: SKRSContext2D, { names, counts }: Bars, area: Box, accent: string): void {
  const baseline = area.y + area.height - LABEL_HEIGHT;
  const tallest = area.height - 2 * LABEL_HEIGHT + 4;
  const pitch = (area.width + BAR_GAP) / names.length;
  const most = Math.max(1, ...counts);
  names.forEach((name, at) => {
    const count = counts[at] ?? 0;
    const height = count === 0 ? 4 : Math.max(10, (count / most) * tallest);
    const bar = { x: area.x + at * pitch, y: baseline - height, width: pitch - BAR_GAP, height };
    const centre = bar.x + bar.width / 2;
    const centred = { ...AXIS_LABEL, align: 'center', maxWidth: pitch - 2 } as const;
    drawText(context, name, centre, baseline + 23, centred);
    if (count === 0) return fillBox(context, bar, 2, PALETTE.line);

    const colour = count === most ? lighten(accent, 0.35) : accent;
    fillBox(context, bar, [10, 10, 2, 2], verticalGradient(context, bar.y, baseline, [colour, darken(colour, 0.2)]));
    drawText(context, `${count}`, centre, bar.y - 20, { ...centred, colour: PALETTE.text, isBold: count === most });
  });
}

/** The dashes of the first, second and third line. With the shapes at their ends, they make colour unnecessary. */
const DASHES = [[], [9, 13], [1, 12]];

function drawLine(context: SKRSContext2D, points: Point[], colour: string, at: number): void {
  const end = points.at(-1);
  if (!end) return;
  context.setLineDash(DASHES[at] ?? []);
  strokeLine(context, points, 6, colour);
  context.setLineDash([]);
  if (at === 0) fillCircle(context, end, END_RADIUS, colour);
  else if (at === 1) fillBox(context, { x: end[0] - 10, y: end[1] - 10, width: 20, height: 20 }, 3, colour);
  else drawSparkle(context, end, END_RADIUS + 6, colour);
}

const legendOf = (lines: Lines): LegendEntry[] =>
  lines.map(({ name, colour }, at) => ({
    name,
    drawMark(context, [x, y]) {
      const sample = [x - MARK_WIDTH / 2, x + MARK_WIDTH / 2 - END_RADIUS].map((along): Point => [along, y]);
      drawLine(context, sample, cssOf(colour), at);
    },
  }));

function drawProgress(context: SKRSContext2D, lines: Lines, area: Box): void {
  const legend = layOutLegend(legendOf(lines), area.width);
  const legendTop = area.y + area.height - legend.height;
  const [left, right] = [area.x + AXIS_WIDTH, area.x + area.width - END_RADIUS];
  const [ceiling, floor] = [area.y + 14, legendTop - 14];
  const yOf = (value: number): number => floor - (value / 100) * (floor - ceiling);

  legend.draw(context, legendTop);
  for (const value of [0, 50, 100]) {
    fillBox(context, { x: left, y: yOf(value) - 1, width: right - left, height: 2 }, 0, PALETTE.line);
    drawText(context, `${value}`, left - 16, yOf(value), { ...AXIS_LABEL, align: 'right' });
  }
  lines.forEach((line, at) => {
    const colour = cssOf(line.colour);
    // Each line spans the whole width, so that all of them end at the latest game. A single game makes a level line.
    const values = line.values.length === 1 ? [...line.values, ...line.values] : line.values;
    const points = values.map((value, game): Point => [
      left + (game / (values.length - 1)) * (right - left),
      yOf(value),
    ]);
    if (at === 0) {
      const shade = verticalGradient(context, ceiling, floor, [translucent(colour, 0.3), translucent(colour, 0)]);
      fillPolygon(context, [...points, [right, floor], [left, floor]], shade);
    }
    drawLine(context, points, colour, at);
  });
}

export function profileBody({ bars, progress, accent }: ProfileFigure<string>): Body {
  const panelHeight = bars && progress ? PANEL_HEIGHT.paired : PANEL_HEIGHT.alone;
  const panels = [bars, progress].filter((chart) => chart !== undefined).length;
  const pitch = panelHeight + PANEL.gap;
  return {
    height: Math.max(0, panels * pitch - PANEL.gap),
    draw(context) {
      if (bars) drawBars(context, bars, drawPanel(context, bars.title, 0, panelHeight), cssOf(accent));
      if (progress)
        drawProgress(context, progress.lines, drawPanel(context, progress.title, bars ? pitch : 0, panelHeight));
    },
  };
}
