// The body of /stats: a bar chart and a line chart, of which either or both may be missing.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { ProfileFigure } from '../figure.ts';
import { CONTENT_WIDTH, MARGIN, WIDTH, type Body } from './frame.ts';
import { drawLegend, LEGEND_HEIGHT, MARK_WIDTH } from './legend.ts';
import { cssOf, darken, lighten, PALETTE, translucent } from './palette.ts';
import { fillBox, fillCircle, fillPolygon, strokeLine, verticalGradient, type Point } from './shapes.ts';
import { drawText, SMALL } from './text.ts';

type Bars = NonNullable<ProfileFigure<string>['bars']>;
type Progress = NonNullable<ProfileFigure<string>['progress']>;

const CHART_HEIGHT = 306;
const CHART_GAP = 24;
const TITLE_HEIGHT = 56;
/** The room for a line of small text above or below a bar. */
const LABEL_HEIGHT = 40;
/** The room for the numbers at the left of the line chart. */
const AXIS_WIDTH = 72;
const AXIS_LABEL = { size: SMALL, colour: PALETTE.muted };

function drawTitle(context: SKRSContext2D, title: string, top: number): void {
  drawText(context, title, MARGIN, top + 20, { size: 32, isBold: true, maxWidth: CONTENT_WIDTH });
}

function drawBars(context: SKRSContext2D, { title, names, counts }: Bars, accent: string, top: number): void {
  drawTitle(context, title, top);
  const baseline = top + CHART_HEIGHT - LABEL_HEIGHT;
  const tallest = CHART_HEIGHT - TITLE_HEIGHT - 2 * LABEL_HEIGHT + 8;
  const pitch = (CONTENT_WIDTH + 12) / names.length;
  const most = Math.max(1, ...counts);
  names.forEach((name, at) => {
    const count = counts[at] ?? 0;
    const height = count === 0 ? 4 : Math.max(10, (count / most) * tallest);
    const bar = { x: MARGIN + at * pitch, y: baseline - height, width: pitch - 12, height };
    const centre = bar.x + bar.width / 2;
    const centred = { ...AXIS_LABEL, align: 'center', maxWidth: pitch - 2 } as const;
    drawText(context, name, centre, baseline + 24, centred);
    if (count === 0) return fillBox(context, bar, 2, PALETTE.line);

    const colour = count === most ? lighten(accent, 0.15) : darken(accent, 0.25);
    const face = verticalGradient(context, bar.y, baseline, [colour, darken(colour, 0.25)]);
    fillBox(context, bar, [10, 10, 2, 2], face);
    drawText(context, `${count}`, centre, bar.y - 20, { ...centred, colour: PALETTE.text, isBold: count === most });
  });
}

/** The first line is solid and ends in a disc, and the second is dashed and ends in a square. */
function drawLine(context: SKRSContext2D, points: Point[], [x, y]: Point, colour: string, isFirst: boolean): void {
  context.setLineDash(isFirst ? [] : [10, 13]);
  strokeLine(context, points, 6, colour);
  context.setLineDash([]);
  if (isFirst) fillCircle(context, [x, y], 11, colour);
  else fillBox(context, { x: x - 10, y: y - 10, width: 20, height: 20 }, 3, colour);
}

function drawProgress(context: SKRSContext2D, { title, lines }: Progress, top: number): void {
  drawTitle(context, title, top);
  const [left, right] = [MARGIN + AXIS_WIDTH, WIDTH - MARGIN - 11];
  const [ceiling, floor] = [top + TITLE_HEIGHT + 14, top + CHART_HEIGHT - LEGEND_HEIGHT - 4];
  const yOf = (value: number): number => floor - (Math.min(100, Math.max(0, value)) / 100) * (floor - ceiling);

  for (const value of [0, 50, 100]) {
    fillBox(context, { x: left, y: yOf(value) - 1, width: WIDTH - MARGIN - left, height: 2 }, 0, PALETTE.line);
    drawText(context, `${value}`, left - 16, yOf(value), { ...AXIS_LABEL, align: 'right' });
  }

  lines.forEach(({ values, colour: name }, at) => {
    const colour = cssOf(name);
    // Each line spans the whole width, however many games it has, so that both end in the present.
    const step = (right - left) / Math.max(1, values.length - 1);
    const points = values.map((value, game): Point => [right - (values.length - 1 - game) * step, yOf(value)]);
    const last = points.at(-1);
    if (!last) return;
    if (at === 0 && points.length > 1) {
      const shade = verticalGradient(context, ceiling, floor, [translucent(colour, 0.3), translucent(colour, 0)]);
      fillPolygon(context, [...points, [right, floor], [left, floor]], shade);
    }
    drawLine(context, points, last, colour, at === 0);
  });

  const entries = lines.map(({ name, colour }, at) => ({
    name,
    drawMark: ([x, y]: Point) => {
      const end: Point = [x + MARK_WIDTH / 2 - 11, y];
      drawLine(context, [[x - MARK_WIDTH / 2, y], end], end, cssOf(colour), at === 0);
    },
  }));
  drawLegend(context, entries, top + CHART_HEIGHT - LEGEND_HEIGHT);
}

export function profileBody({ bars, progress, accent }: ProfileFigure<string>): Body {
  const progressTop = bars ? CHART_HEIGHT + CHART_GAP : 0;
  const charts = [bars, progress].filter((chart) => chart !== undefined).length;
  return {
    height: Math.max(0, charts * (CHART_HEIGHT + CHART_GAP) - CHART_GAP),
    draw(context) {
      if (bars) drawBars(context, bars, cssOf(accent), 0);
      if (progress) drawProgress(context, progress, progressTop);
    },
  };
}
